// Reads every field of each workload's structs into the text of a Transcript, as a user's program would.
#ifndef BENCH_STRUCTS_H
#define BENCH_STRUCTS_H

#include <optional>
#include <string>
#include <string_view>

#include "xscream.h"

struct Structs {
  std::string transcript; // only if it is asked for
  std::size_t size;       // of the structs and all that they point to, but for the document
};

// Nothing, unless the parser is the WORKLOAD_objects of one of the seven workloads.
std::optional<Structs> read_structs(std::string_view parser, xs_any root, std::string_view document, bool transcribe);

#endif
