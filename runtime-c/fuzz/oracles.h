/* Second opinions on a sample. */
#ifndef ORACLES_H
#define ORACLES_H

#include "sample.h"

/* portable.c: the transcript from a second runtime, built without SIMD, with or without its table loop. */
char *transcribe_portably(const uint8_t *data, size_t size, bool by_engine);

/* expat.c: ends the program if Expat and this parser of --any disagree on whether the document is well-formed. */
void compare_with_expat(const xs_schema *any, xs_string document);

#endif
