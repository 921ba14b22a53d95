// What a document holds, found with pugixml and the C library and none of xscream's code.
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include <pugixml.hpp>

#include "contender.h"

class Reference {
 public:
  explicit Reference(std::string_view document);

  pugi::xml_node root() const { return tree_.document_element(); }
  Counts counts() const { return counts_; }

  // The text of a Transcript. Only for the seven workloads.
  const std::string &values();

 private:
  pugi::xml_document tree_;
  Counts counts_;
  std::string values_;
};

Counts count_tree(pugi::xml_node element);
std::string_view local_name(std::string_view name);
std::string decode_base64(std::string_view text);
std::string decode_hex(const std::string &text);

#endif
