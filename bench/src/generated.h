// The parsers that xscream-compile generated, as contenders.
#ifndef BENCH_GENERATED_H
#define BENCH_GENERATED_H

#include "contender.h"
#include "xscream.h"

// By the --name of a parser that is linked.
const xs_schema *schema_named(const std::string &name);

std::unique_ptr<Contender> make_noapi(const Setup &setup);
std::unique_ptr<Contender> make_sax(const Setup &setup);
std::unique_ptr<Contender> make_objects(const Setup &setup);

// make_objects of a second copy of all this, built with XS_PORTABLE, in a library that shows no other symbol.
[[gnu::visibility("default")]] std::unique_ptr<Contender> make_portable(const Setup &setup);

#endif
