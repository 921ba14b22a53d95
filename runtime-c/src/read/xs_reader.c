/* The life of a reader. SPDX-License-Identifier: MIT-0 */
#include "xs_reader.h"

#include "xs_binary_reader.h"

void xs_reader_restart(xs_reader *reader) {
  xs_validator_restart(&reader->validator);
  xs_decoder_reset(&reader->decoder);
  if (XS_HAS(TAG_MEMORY)) xs_tag_memory_restart(&reader->memory, reader->validator.heap);
  reader->direct_bytes = reader->engine_bytes = 0;
  reader->phase = XS_BEFORE_SIGNATURE;
}

void xs_reader_release(xs_reader *reader) {
  xs_decoder_reset(&reader->decoder);
  xs_buffer_free(reader->validator.heap, &reader->tail);
  xs_binary_reader_free(reader);
  xs_validator_release(&reader->validator);
  if (XS_HAS(TAG_MEMORY)) xs_tag_memory_release(&reader->memory, reader->validator.heap);
}
