/* Places that an error may name much later. SPDX-License-Identifier: MIT-0 */
#include "xs_places.h"

#include "xs_report.h"

bool xs_keep_place(xs_validator *validator, const char *at) {
  uint32_t count = xs_place_count(validator);
  xs_late_place *last = count ? xs_place_at(validator, count - 1) : NULL;
  bool is_value = !at;
  at = is_value ? validator->text.at : xs_in_document(&validator->xml, at);
  if (at && last && last->at == at) {
    last->keeper = 0;
    return true;
  }

  /* A default lies at its tag, and so before the attributes that were written. It is located at once. */
  bool can_wait = at && (!last || (last->at ? last->at < at : validator->located_places >= count - 1));
  xs_position position = {0};
  if (!can_wait) position = is_value ? xs_locate_value(validator) : xs_locate(validator, at);
  xs_late_place *place = xs_push_place(validator, can_wait ? at : NULL, 0);
  if (place) place->position = position;
  return place != NULL;
}

xs_position xs_position_of_place(xs_validator *validator, uint32_t number) {
  const xs_late_place *place = xs_place_at(validator, number);
  if (place->at) xs_count_lines(validator, validator->step);
  return place->at ? xs_locate(validator, place->at) : place->position;
}

void xs_advance_over_places(xs_validator *validator, const char *to) {
  for (uint32_t count = xs_place_count(validator); validator->located_places < count; validator->located_places++) {
    xs_late_place *place = xs_place_at(validator, validator->located_places);
    if (!place->at) continue;
    if (place->at > to) break;
    xs_cursor_advance(&validator->cursor, place->at);
    place->position = validator->cursor.position;
    place->at = NULL;
  }
  xs_cursor_advance(&validator->cursor, to);
}
