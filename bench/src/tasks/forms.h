// Parsers and writers that free themselves, and documents in other forms.
#ifndef BENCH_FORMS_H
#define BENCH_FORMS_H

#include "task.h"
#include "xscream_write.h"

using OwnedParser = std::unique_ptr<xs_parser, void (*)(xs_parser *)>;
using OwnedWriter = std::unique_ptr<xs_writer, void (*)(xs_writer *)>;

OwnedParser new_parser(const xs_schema *schema, const xs_options &options = {});
OwnedWriter new_writer(const xs_schema *schema, xs_format format);

inline std::string_view written(const OwnedWriter &writer) {
  xs_bytes bytes = xs_written(writer.get());
  return {reinterpret_cast<const char *>(bytes.data), bytes.size};
}

// The document as its structs are written, and as its events are without a schema.
std::string rewritten(const xs_schema *schema, std::string_view document, xs_format format);
std::string rewritten_without_schema(std::string_view document, xs_format format);

#endif
