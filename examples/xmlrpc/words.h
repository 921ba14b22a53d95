/* Makes the parameters of a call from the words of a command line. The README has their notation. */
#ifndef WORDS_H
#define WORDS_H

#include "rpc.h"

typedef struct words {
  char **next; /* ended by NULL */
  struct block *blocks;
} words;

/* Takes all words. False if they spell no values. The values borrow the words, and last until words_free. */
bool words_to_params(words *in, rpc_Params *params);
void words_free(words *in);

#endif
