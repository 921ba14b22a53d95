/* Each block's size stands before it, to be compared with the size that the caller names. */
#include "allocator.h"

#include <stdlib.h>

#include "transcript.h"

typedef union header {
  size_t size;
  long double alignment;
} header;

static void *resize(void *user, void *memory, size_t size, size_t new_size) {
  allocator *source = user;
  header *block = memory ? (header *)memory - 1 : NULL;
  require(block ? block->size == size : !size && new_size, "the sizes given to the allocator");
  if (!new_size) {
    source->live -= size;
    free(block);
    return NULL;
  }
  uint64_t request = ++source->requests;
  if (request >= source->first_failure && request <= source->last_failure) return NULL;
  header *resized = realloc(block, sizeof *block + new_size);
  require(resized, "memory");
  resized->size = new_size;
  source->live += new_size - size;
  return resized + 1;
}

void use_allocator(xs_options *options, allocator *source) {
  options->resize = resize;
  options->resize_user = source;
}
