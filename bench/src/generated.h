// A parser that xscream-compile generated, as a contender.
#ifndef BENCH_GENERATED_H
#define BENCH_GENERATED_H

#include "contender.h"
#include "xscream.h"

// By itself it gives a verdict only.
class Generated : public Contender {
 public:
  explicit Generated(const xs_schema &schema, const xs_options &options = {})
      : parser_(xs_parser_new(&schema, &options)) {}
  ~Generated() override { xs_parser_free(parser_); }

  bool parse(std::string_view document) override { return !xs_parse(parser_, document.data(), document.size()); }
  bool validates() const override { return true; }

 protected:
  xs_any root() const { return xs_root(parser_); }

 private:
  xs_parser *parser_;
};

#endif
