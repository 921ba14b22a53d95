/* Output that is measured in full but stored only as far as it fits. SPDX-License-Identifier: MIT-0 */
#ifndef XS_CLIP_H
#define XS_CLIP_H

#include <string.h>

#include "xs_compiler.h"

typedef struct xs_clip {
  char *buffer;
  size_t size;
  size_t length; /* of all that was put */
} xs_clip;

/* How many of `count` further bytes fit. */
XS_INLINE size_t xs_clip_room(const xs_clip *clip, size_t count) {
  size_t room = clip->length < clip->size ? clip->size - clip->length : 0;
  return count < room ? count : room;
}

XS_INLINE void xs_clip_byte(xs_clip *clip, char byte) {
  if (clip->length < clip->size) clip->buffer[clip->length] = byte;
  clip->length++;
}

XS_INLINE void xs_clip_bytes(xs_clip *clip, const void *bytes, size_t count) {
  size_t room = xs_clip_room(clip, count);
  if (room > 0) memcpy(clip->buffer + clip->length, bytes, room);
  clip->length += count;
}

XS_INLINE void xs_clip_zeros(xs_clip *clip, size_t count) {
  size_t room = xs_clip_room(clip, count);
  if (room > 0) memset(clip->buffer + clip->length, '0', room);
  clip->length += count;
}

/* Terminates the text as snprintf does, and returns its whole length. */
XS_INLINE size_t xs_clip_finish(xs_clip *clip) {
  if (clip->size > 0) clip->buffer[clip->length < clip->size ? clip->length : clip->size - 1] = '\0';
  return clip->length;
}

#endif
