/* Atoms as XPath spells them. SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"
#include "xs_format.h"
#include "xs_numeral.h"
#include "xs_spell.h"

static void push_digit(xs_run *run, unsigned digit) { xs_push_character(run, '0' + digit); }

static xs_string plain_text_of(xs_run *run, const xs_numeral *numeral) {
  size_t start = xs_text_height(run);
  int64_t last = -(int64_t)xs_numeral_places(numeral);
  if (numeral->negative) xs_push_character(run, '-');
  for (int64_t place = numeral->exponent > 0 ? numeral->exponent - 1 : 0; place >= last && xs_take_steps(run, 1);
       place--) {
    if (place == -1) xs_push_character(run, '.');
    push_digit(run, xs_digit_in_place(numeral, place));
  }
  return xs_pop_text(run, start);
}

static xs_string scientific_text_of(xs_run *run, const xs_numeral *numeral) {
  char exponent[XS_USUAL_SPELLING];
  size_t start = xs_text_height(run);
  if (numeral->negative) xs_push_character(run, '-');
  for (size_t i = 0; i < numeral->count || i < 2; i++) {
    if (i == 1) xs_push_character(run, '.');
    push_digit(run, i < numeral->count ? xs_numeral_digit(numeral, i) : 0);
  }
  xs_push_character(run, 'E');
  xs_push_text(run, (xs_string){exponent, xs_spell_integer(numeral->exponent - 1, exponent)});
  return xs_pop_text(run, start);
}

/* The shortest digits of a finite number, which lie in the buffer. */
static xs_numeral shortest_numeral(const xs_value *number, char buffer[XS_FLOAT_TEXT_SIZE]) {
  size_t size =
      number->kind == XS_FLOAT ? xs_float_to_text(number->float32, buffer) : xs_double_to_text(number->float64, buffer);
  xs_numeral numeral = {0};
  int64_t exponent = 0;
  const char *rest = xs_read_numeral(buffer, buffer + size, &numeral);
  if (rest && *rest && xs_integer_from_text(&exponent, xs_span(rest + 1, buffer + size))) numeral.exponent += exponent;
  return numeral;
}

xs_string xs_plain_floating_text(xs_run *run, const xs_value *number) {
  char buffer[XS_FLOAT_TEXT_SIZE];
  xs_numeral numeral = shortest_numeral(number, buffer);
  return plain_text_of(run, &numeral);
}

/* From a millionth to a million, a number has no exponent. */
static xs_string floating_text_of(xs_run *run, const xs_value *number) {
  enum { LEAST_PLAIN_EXPONENT = -5, MOST_PLAIN_EXPONENT = 6 };
  char buffer[XS_FLOAT_TEXT_SIZE];
  xs_numeral numeral = shortest_numeral(number, buffer);
  bool is_plain = numeral.exponent >= LEAST_PLAIN_EXPONENT && numeral.exponent <= MOST_PLAIN_EXPONENT;
  return (is_plain ? plain_text_of : scientific_text_of)(run, &numeral);
}

static xs_string exact_text_of(xs_run *run, const xs_value *number) {
  xs_digit_buffer buffer;
  xs_numeral numeral = xs_numeral_of_decimal(xs_exact_number(number), &buffer);
  numeral.negative &= numeral.count > 0;
  return plain_text_of(run, &numeral);
}

static xs_string usual_text_of(xs_run *run, const xs_value *value) {
  size_t room = XS_USUAL_SPELLING + (value->kind >= XS_HEX_BINARY ? 2 * value->bytes.size : 0);
  char *text = xs_take_steps(run, room / 8) ? xs_run_memory(run, room) : NULL;
  size_t size = text ? xs_spell_into(value, text, room) : room;
  return size < room ? (xs_string){text, size} : XS_STR("");
}

xs_string xs_canonical_text(xs_run *run, xs_item atom) {
  const xs_value *value = atom.value;
  if (xs_is_text(atom)) return value->string;
  if (value->kind == XS_QNAME || value->kind == XS_NOTATION) return value->text.size ? value->text : value->name.local;
  if (xs_is_exact(atom)) return exact_text_of(run, value);
  if (xs_is_number(atom) && xs_is_finite(xs_nearest_double(value))) return floating_text_of(run, value);
  if (xs_duration_type(atom) == &xs_year_month_duration && !value->duration.months) return XS_STR("P0M");
  return usual_text_of(run, value);
}
