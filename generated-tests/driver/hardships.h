/* Parses that must fail, and must do so cleanly. Each function is false after saying what went wrong. */
#ifndef HARDSHIPS_H
#define HARDSHIPS_H

#include "rewrite.h"
#include "ways.h"

/* Each allocation of the way fails in turn: alone, and with all that follow it. */
bool survives_failing_allocations(trial *test, const way *how, xs_options options);

/* The same of a writer that is given the document, if that is valid. */
bool writer_survives_failing_allocations(const trial *test, xs_format format);

/* The fixed buffer, or max_memory, grows from nothing until it is enough. */
bool survives_scarce_memory(trial *test, const way *how, xs_options options);

/* The document is cut off at each byte. */
bool survives_truncation(trial *test, xs_options options);

#endif
