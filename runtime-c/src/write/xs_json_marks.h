/* JSON's punctuation, which the printer of any part and that of plain fields share. SPDX-License-Identifier: MIT-0
   Each function has room for XS_JSON_MARKS bytes at `p`, besides any name, and returns the end of what it has put. */
#ifndef XS_JSON_MARKS_H
#define XS_JSON_MARKS_H

#include "xs_json.h"
#include "xs_lanes.h"

enum { XS_JSON_MARKS = 16, XS_JSON_PIECE = 32 * 1024 };

/* An open element. Its brace is written only when it is known to need one. */
typedef struct xs_json_level {
  const xs_type *type;
  const xs_field *list; /* whose "[" is open; any, if that is "#items" */
  bool has_brace, has_value, in_items;
} xs_json_level;

XS_INLINE xs_json_level *xs_json_top(const xs_json *json) {
  return (xs_json_level *)(void *)(json->levels.data + json->levels.size) - 1;
}

/* What stands before a key. The member counts once xs_json_count_member is called. */
XS_INLINE char *xs_json_before_key(char *p, const xs_json_level *level) {
  if (level->list) *p++ = ']';
  if (!level->has_brace) {
    *p = '{';
    return p + 1;
  }
  memcpy(p, ", ", strlen(", "));
  return p + strlen(", ");
}

XS_INLINE void xs_json_count_member(xs_json_level *level) {
  level->list = NULL;
  level->has_brace = true;
}

/* Whether an element's own value stands under "#value". */
XS_INLINE bool xs_json_value_needs_key(const xs_json_level *level) {
  return level->has_brace || level->type->attribute_count || level->type->attribute_wildcard;
}

XS_INLINE char *xs_json_close(char *p, const xs_json_level *level) {
  if (level->list) *p++ = ']';
  if (!level->has_brace && !level->has_value) *p++ = '{';
  if (level->has_brace || !level->has_value) *p++ = '}';
  if (level->in_items) *p++ = '}';
  return p;
}

XS_INLINE xs_lanes xs_mark_json_escapes(xs_lanes bytes) {
  return xs_lanes_or(xs_lanes_or(xs_lanes_within(bytes, 0, ' ' - 1), xs_lanes_equal(bytes, 0x7F)),
                     xs_lanes_or(xs_lanes_equal(bytes, '"'), xs_lanes_equal(bytes, '\\')));
}

XS_INLINE size_t xs_lanes_before_escape(xs_lanes bytes) {
  return xs_lanes_leading(xs_lanes_equal(xs_mark_json_escapes(bytes), 0));
}

/* xs_json.c: a decimal's spelling without the zeros at the end of its fraction. */
xs_string xs_json_trim_decimal(xs_string decimal);

/* xs_json_plain.c: prints ahead of the walk, and moves that on, up to the next part that is not plain or has no room.
 */
void xs_json_print_plain(xs_json *json);

#endif
