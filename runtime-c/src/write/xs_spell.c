/* Atomic values as XML Schema spells them. SPDX-License-Identifier: MIT-0 */
#include "xs_spell.h"

#include "xs_binary.h"
#include "xs_format.h"
#include "xs_store.h"

enum { USUAL_SIZE = 96 };

static size_t spell_unsigned(uint64_t number, char *out) {
  char digits[USUAL_SIZE];
  xs_string text = xs_digits(number, 10, digits + sizeof digits);
  memcpy(out, text.data, text.size);
  return text.size;
}

/* Like snprintf. Only decimals and bytes can need more than USUAL_SIZE. */
static size_t spell(const xs_value *value, char *out, size_t size) {
  switch (value->kind) {
    case XS_INTEGER: return xs_decimal_to_text(xs_decimal_make(value->integer, 0), out, size);
    case XS_UNSIGNED: return spell_unsigned(value->unsigned_integer, out);
    case XS_DECIMAL: return xs_decimal_to_text(value->decimal, out, size);
    case XS_FLOAT: return xs_float_to_text(value->float32, out);
    case XS_DOUBLE: return xs_double_to_text(value->float64, out);
    case XS_DURATION: return xs_duration_to_text(value->duration, out, size);
    case XS_DATE_TIME: return xs_date_time_to_text(value->date_time, out, size);
    case XS_TIME: return xs_time_to_text(value->time, out, size);
    case XS_HEX_BINARY: return value->bytes.size * 2 < size ? xs_hex_encode(value->bytes, out) : value->bytes.size * 2;
    case XS_BASE64_BINARY: {
      size_t needed = (value->bytes.size + 2) / 3 * 4;
      return needed < size ? xs_base64_encode(value->bytes, out) : needed;
    }
    default: return xs_date_to_text(value->date, out, size);
  }
}

xs_string xs_spell(xs_heap *heap, xs_buffer *buffer, const xs_value *value) {
  if (value->kind == XS_STRING || value->kind == XS_URI) return value->string;
  if (value->kind == XS_BOOLEAN) return value->boolean ? XS_STR("true") : XS_STR("false");
  if (xs_is_finer_than_stored(value)) return value->text;
  buffer->size = 0;
  for (size_t size = USUAL_SIZE; xs_buffer_reserve(heap, buffer, size);) {
    size = spell(value, buffer->data, buffer->capacity);
    if (size < buffer->capacity) return (xs_string){buffer->data, size};
  }
  return (xs_string){0};
}
