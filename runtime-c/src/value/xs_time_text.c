/* Dates, times and durations as text. SPDX-License-Identifier: MIT-0

   Members that are out of range are written as they are, so that checking the text finds them. */
#include "xs_calendar.h"
#include "xs_clip.h"
#include "xs_numeral.h"

/* Two digits of a number below 100. */
XS_INLINE void spell_pair(char *out, unsigned number) {
  out[0] = (char)('0' + number / 10);
  out[1] = (char)('0' + number % 10);
}

static XS_NOINLINE void put_any_digits(xs_clip *clip, uint64_t number, size_t width) {
  xs_digit_buffer buffer;
  xs_string digits = xs_spell_digits(number, &buffer);
  if (digits.size < width) xs_clip_zeros(clip, width - digits.size);
  xs_clip_bytes(clip, digits.data, digits.size);
}

XS_INLINE void put_padded(xs_clip *clip, uint64_t number, size_t width) {
  bool is_usual = (width == 2 && number < 100) || (width == 4 && number < 10000);
  if (XS_UNLIKELY(!is_usual || xs_clip_room(clip, width) < width)) {
    put_any_digits(clip, number, width);
    return;
  }
  char *out = clip->buffer + clip->length;
  clip->length += width;
  if (width == 4) spell_pair(out, (unsigned)number / 100);
  spell_pair(out + width - 2, (unsigned)number % 100);
}

XS_INLINE void put_signed(xs_clip *clip, int64_t number, size_t width) {
  if (number < 0) xs_clip_byte(clip, '-');
  put_padded(clip, xs_magnitude(number), width);
}

XS_INLINE void put_field(xs_clip *clip, char separator, uint64_t number) {
  xs_clip_byte(clip, separator);
  put_padded(clip, number, 2);
}

static void put_fraction(xs_clip *clip, uint32_t nanosecond) {
  if (nanosecond == 0) return;
  xs_clip_byte(clip, '.');
  if (nanosecond >= XS_SECOND_NANOSECONDS) xs_clip_byte(clip, '+'); /* its digits alone would pass for a smaller one */
  size_t width = XS_NANOSECOND_DIGITS;
  for (; nanosecond < XS_SECOND_NANOSECONDS && nanosecond % 10 == 0; width--) nanosecond /= 10;
  put_padded(clip, nanosecond, width);
}

static void put_clock(xs_clip *clip, unsigned hour, unsigned minute, unsigned second, uint32_t nanosecond) {
  put_padded(clip, hour, 2);
  put_field(clip, ':', minute);
  put_field(clip, ':', second);
  put_fraction(clip, nanosecond);
}

static void put_zone(xs_clip *clip, int zone) {
  if (zone == 0) {
    xs_clip_byte(clip, 'Z');
  } else {
    put_field(clip, zone < 0 ? '-' : '+', xs_magnitude(zone) / 60);
    put_field(clip, ':', xs_magnitude(zone) % 60);
  }
}

size_t xs_date_to_text(xs_date date, char *buffer, size_t size) {
  xs_clip clip = {buffer, size, 0};
  if (date.year != 0 || (date.month == 0 && date.day == 0)) {
    put_signed(&clip, date.year, 4);
  } else {
    xs_clip_bytes(&clip, "--", date.month != 0 ? 1 : 2);
  }
  if (date.month != 0 || (date.year != 0 && date.day != 0)) put_field(&clip, '-', date.month);
  if (date.day != 0) put_field(&clip, '-', date.day);
  if (date.has_zone) put_zone(&clip, date.zone);
  return xs_clip_finish(&clip);
}

size_t xs_time_to_text(xs_time time, char *buffer, size_t size) {
  xs_clip clip = {buffer, size, 0};
  put_clock(&clip, time.hour, time.minute, time.second, time.nanosecond);
  if (time.has_zone) put_zone(&clip, time.zone);
  return xs_clip_finish(&clip);
}

size_t xs_date_time_to_text(xs_date_time date_time, char *buffer, size_t size) {
  xs_clip clip = {buffer, size, 0};
  put_signed(&clip, date_time.year, 4);
  put_field(&clip, '-', date_time.month);
  put_field(&clip, '-', date_time.day);
  xs_clip_byte(&clip, 'T');
  put_clock(&clip, date_time.hour, date_time.minute, date_time.second, date_time.nanosecond);
  if (date_time.has_zone) put_zone(&clip, date_time.zone);
  return xs_clip_finish(&clip);
}

static void put_component(xs_clip *clip, int64_t count, char unit) {
  if (count == 0) return;
  put_signed(clip, count, 1);
  xs_clip_byte(clip, unit);
}

size_t xs_duration_to_text(xs_duration duration, char *buffer, size_t size) {
  xs_clip clip = {buffer, size, 0};
  int64_t clock = duration.seconds % XS_DAY_SECONDS;
  bool is_zero = duration.months == 0 && duration.seconds == 0 && duration.nanosecond == 0;
  bool shows_seconds = clock % 60 != 0 || duration.nanosecond != 0 || is_zero;
  if (duration.negative && !is_zero) xs_clip_byte(&clip, '-');
  xs_clip_byte(&clip, 'P');
  put_component(&clip, duration.months / 12, 'Y');
  put_component(&clip, duration.months % 12, 'M');
  put_component(&clip, duration.seconds / XS_DAY_SECONDS, 'D');
  if (clock != 0 || shows_seconds) xs_clip_byte(&clip, 'T');
  put_component(&clip, clock / 3600, 'H');
  put_component(&clip, clock / 60 % 60, 'M');
  if (shows_seconds) {
    put_signed(&clip, clock % 60, 1);
    put_fraction(&clip, duration.nanosecond);
    xs_clip_byte(&clip, 'S');
  }
  return xs_clip_finish(&clip);
}
