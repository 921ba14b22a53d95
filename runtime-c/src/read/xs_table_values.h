/* The table loop's readers of values: what direct code has inline, chosen by the tables.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_TABLE_VALUES_H
#define XS_TABLE_VALUES_H

#include "xs_direct.h"

/* Returns where the value's `close` stands, or NULL. `out` is the field of a struct, or else an xs_value. */
typedef const char *xs_table_reader(xs_reader *reader, const xs_simple *type, const char *p, char close, void *out);

/* By whether structs are built, and by shortcut. */
extern xs_table_reader *const xs_table_readers[2][XS_SHORTCUTS];

XS_INLINE const char *xs_table_value(xs_reader *reader, const xs_simple *type, const char *p, char close, void *out,
                                     bool builds) {
  return xs_table_readers[builds][type->shortcut](reader, type, p, close, out);
}

/* xs_table_lists.c: the same for the usual spellings of a list, where no events need its text. */
const char *xs_scan_list(xs_reader *reader, const xs_simple *type, const char *p, char close, void *place);

/* The same for an element's value, in which comments and CDATA sections may stand. */
XS_INLINE const char *xs_table_content(xs_reader *reader, const xs_simple *type, const char *p, void *out,
                                       bool builds) {
  const char *end = xs_table_value(reader, type, p, '<', out, builds);
  return XS_UNLIKELY(end && end[1] == '!') ? xs_direct_read(reader, type, p, '<', out) : end;
}

#endif
