/* Parses that must fail, and must do so cleanly. Each function is false after saying what went wrong. */
#ifndef HARDSHIPS_H
#define HARDSHIPS_H

#include "ways.h"

/* Each allocation of the way fails in turn: alone, and with all that follow it. */
bool survives_failing_allocations(trial *test, const way *how, xs_options options);

/* The fixed buffer, or max_memory, grows from nothing until it is enough. */
bool survives_scarce_memory(trial *test, const way *how, xs_options options);

/* The document is cut off at each byte. */
bool survives_truncation(trial *test, xs_options options);

#endif
