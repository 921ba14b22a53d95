// What a workload document holds, found with pugixml and the C library and none of xscream's code.
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include <pugixml.hpp>

#include "contender.h"

struct Reference {
  Counts counts;
  std::string values; // the text of a Transcript
};

Reference read_reference(std::string_view document);
Counts count_tree(pugi::xml_node element);

#endif
