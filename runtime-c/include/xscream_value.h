/* The C form of XML Schema's simple values, and the functions that make them easy to use.
   SPDX-License-Identifier: MIT-0

   Nothing here allocates or depends on the locale. Functions that make text work like snprintf: they write at most
   `size` bytes, terminator included, and return the length of the whole text. */
#ifndef XSCREAM_VALUE_H
#define XSCREAM_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Strings */

/* Borrowed UTF-8, terminated only under the option `copy_strings`. An absent string has NULL data. */
typedef struct xs_string {
  const char *data;
  size_t size;
} xs_string;

/* The arguments that "%.*s" needs. */
#define XS_PRINT(string) (int)(string).size, (string).data ? (string).data : ""

/* Borrows a terminated string. NULL gives the absent string. */
xs_string xs_str(const char *text);

/* Whether the string holds exactly the terminated `text`. The absent string equals NULL alone. */
bool xs_string_is(xs_string string, const char *text);

/* Orders by code point: negative, zero or positive. The absent string comes first. */
int xs_string_compare(xs_string a, xs_string b);

/* Copies and terminates like snprintf, but never cuts inside a character. */
size_t xs_string_copy(xs_string string, char *buffer, size_t size);

/* An expanded name. `ns` is empty for no namespace. */
typedef struct xs_name {
  xs_string ns;
  xs_string local;
} xs_name;

/* Decoded hexBinary or base64Binary. */
typedef struct xs_bytes {
  const unsigned char *data;
  size_t size;
} xs_bytes;

/* Decimals */

/* An exact decimal or unbounded integer, with the scale that it was written with. All zero bits are 0. One that was
   read may borrow its digits, as a string does, if they need more than 64 bits. The members are private. */
typedef struct xs_decimal {
  union {
    int64_t units;
    uint64_t low_digits;
    const char *digits;
  } private_;
  uint32_t private_scale;
  uint32_t private_size;
} xs_decimal;

/* units / 10^scale, so xs_decimal_make(1999, 2) is 19.99. */
xs_decimal xs_decimal_make(int64_t units, unsigned scale);

/* Orders by value, exactly, at any length: negative, zero or positive. */
int xs_decimal_compare(xs_decimal a, xs_decimal b);

/* The number of digits after the point. */
unsigned xs_decimal_scale(xs_decimal decimal);

/* Arithmetic. Each function is false, and changes nothing, if its result, a factor or a divisor needs more than so many
   digits. Results borrow nothing. */
enum { XS_DECIMAL_DIGITS = 28 };

/* These are exact. A sum has the larger scale and a product the sum of both, less any last zeros that do not fit. */
bool xs_decimal_add(xs_decimal *sum, xs_decimal addend);
bool xs_decimal_subtract(xs_decimal *difference, xs_decimal subtrahend);
bool xs_decimal_negate(xs_decimal *decimal);
bool xs_decimal_multiply(xs_decimal *product, xs_decimal a, xs_decimal b);

typedef enum xs_rounding {
  XS_HALF_UP,   /* to the nearest, and a tie away from zero, as in commerce */
  XS_HALF_EVEN, /* a tie to the even digit */
  XS_HALF_DOWN, /* a tie toward zero */
  XS_UP,        /* away from zero */
  XS_DOWN,      /* toward zero */
  XS_CEILING,
  XS_FLOOR
} xs_rounding;

/* These round once, and give exactly this scale. A divisor of zero is false too. */
bool xs_decimal_round(xs_decimal *decimal, unsigned scale, xs_rounding rounding);
bool xs_decimal_divide(xs_decimal *quotient, xs_decimal dividend, xs_decimal divisor, unsigned scale,
                       xs_rounding rounding);

/* The nearest double. */
double xs_decimal_to_double(xs_decimal decimal);

/* decimal * 10^scale: scale 0 gives the integer, 2 gives cents. False if that has a fraction or does not fit. */
bool xs_decimal_to_int64(xs_decimal decimal, unsigned scale, int64_t *units);

/* Plain notation with the decimal's own scale, such as "-0.50". */
size_t xs_decimal_to_text(xs_decimal decimal, char *buffer, size_t size);

/* Dates and times

   Years count as in XSD 1.0: there is no year 0, -1 is 1 BCE, and -4 is a leap year. 24:00:00 becomes the start of the
   next day. `zone` is minutes east of UTC. They count so under XSD 1.1 too, whose year 0000 is -1 here. */

/* Also gYear, gYearMonth, gMonth, gMonthDay and gDay, whose missing parts are 0. */
typedef struct xs_date {
  int32_t year;
  uint8_t month, day;
  int16_t zone;
  bool has_zone;
} xs_date;

typedef struct xs_time {
  uint8_t hour, minute, second;
  bool has_zone;
  uint32_t nanosecond;
  int16_t zone;
} xs_time;

typedef struct xs_date_time {
  int32_t year;
  uint8_t month, day, hour, minute, second;
  bool has_zone;
  int16_t zone;
  uint32_t nanosecond;
} xs_date_time;

/* Months and seconds stand apart, since a month has no fixed length. `negative` applies to the whole. */
typedef struct xs_duration {
  int64_t months, seconds;
  uint32_t nanosecond;
  bool negative;
} xs_duration;

/* Seconds since 1970-01-01T00:00:00Z. A value without a zone is taken as UTC, and a date as its first instant. */
int64_t xs_date_time_to_unix(xs_date_time date_time);
int64_t xs_date_to_unix(xs_date date);

/* The instant, or its day, in the zone UTC. Instants past the range of `year` give its first or last second. */
xs_date_time xs_date_time_from_unix(int64_t seconds);
xs_date xs_date_from_unix(int64_t seconds);

/* These add as XML Schema does: months first, so that January 31 and one month is the last day of February, then the
   rest. The zone, or its absence, stays. A date counts as its first instant, and keeps only the parts that it has. Each
   is false, and changes nothing, if the value is no real date or the year would leave its range. */
bool xs_date_add_days(xs_date *date, int64_t days);
bool xs_date_add_months(xs_date *date, int64_t months);
bool xs_date_add_duration(xs_date *date, xs_duration duration);
bool xs_date_time_add_days(xs_date_time *date_time, int64_t days);
bool xs_date_time_add_months(xs_date_time *date_time, int64_t months);
bool xs_date_time_add_duration(xs_date_time *date_time, xs_duration duration);

/* The spelling of XML Schema. A member that is out of range gives text that is not valid. */
size_t xs_date_to_text(xs_date date, char *buffer, size_t size);
size_t xs_time_to_text(xs_time time, char *buffer, size_t size);
size_t xs_date_time_to_text(xs_date_time date_time, char *buffer, size_t size);
size_t xs_duration_to_text(xs_duration duration, char *buffer, size_t size);

/* Values of any type, as events and wildcard attributes carry them */

/* Each kind names the member of xs_value that holds it. */
typedef enum xs_kind {
  XS_NO_VALUE,
  XS_STRING,        /* string */
  XS_URI,           /* string */
  XS_BOOLEAN,       /* boolean */
  XS_INTEGER,       /* integer: integer types whose bounds fit int64_t */
  XS_UNSIGNED,      /* unsigned_integer: those whose bounds fit only uint64_t */
  XS_DECIMAL,       /* decimal: xs:decimal and all other integer types */
  XS_FLOAT,         /* float32 */
  XS_DOUBLE,        /* float64 */
  XS_DURATION,      /* duration */
  XS_DATE_TIME,     /* date_time */
  XS_TIME,          /* time */
  XS_DATE,          /* date */
  XS_G_YEAR_MONTH,  /* date */
  XS_G_YEAR,        /* date */
  XS_G_MONTH_DAY,   /* date */
  XS_G_DAY,         /* date */
  XS_G_MONTH,       /* date */
  XS_HEX_BINARY,    /* bytes */
  XS_BASE64_BINARY, /* bytes */
  XS_QNAME,         /* name */
  XS_NOTATION,      /* name */
  XS_LIST           /* list */
} xs_kind;

typedef struct xs_value_list {
  const struct xs_value *items;
  size_t count;
} xs_value_list;

typedef struct xs_private_moment {
  union {
    xs_date_time date_time;
    xs_time time;
    xs_date date;
  };
  uint32_t mark;
} xs_private_moment;

typedef struct xs_value {
  uint16_t kind;   /* an xs_kind */
  uint16_t member; /* of a union type: which member took the value, from 1; else 0 */
  int enumerator;  /* of an enumeration of strings: its generated constant; else 0 */
  xs_string text;  /* the value as written, after the type's white space rule */
  union {
    xs_string string;
    bool boolean;
    int64_t integer;
    uint64_t unsigned_integer;
    xs_decimal decimal;
    float float32;
    double float64;
    xs_duration duration;
    xs_date_time date_time;
    xs_time time;
    xs_date date;
    xs_bytes bytes;
    xs_name name;
    xs_value_list list;
    uint32_t private_float_bits;
    xs_private_moment private_marked;
  };
} xs_value;

/* From text

   Each takes every spelling of XML Schema, with any white space around it. It is false, and leaves its result as it
   was, for any other text and for a value that its C type cannot hold. NAME.h has TYPE_from_text for each enum. */

bool xs_boolean_from_text(bool *boolean, xs_string text);
bool xs_integer_from_text(int64_t *integer, xs_string text);
bool xs_unsigned_from_text(uint64_t *integer, xs_string text);
bool xs_decimal_from_text(xs_decimal *decimal, xs_string text); /* borrows the text only past XS_DECIMAL_DIGITS */
bool xs_float_from_text(float *number, xs_string text);
bool xs_double_from_text(double *number, xs_string text);
bool xs_date_from_text(xs_date *date, xs_string text); /* a whole date; xs_value_from_text reads gYear and its kin */
bool xs_time_from_text(xs_time *time, xs_string text);
bool xs_date_time_from_text(xs_date_time *date_time, xs_string text);
bool xs_duration_from_text(xs_duration *duration, xs_string text);
bool xs_name_from_text(xs_name *name, xs_string text); /* borrows "local" or "{namespace}local" */

/* These decode into the buffer, and are false too if that is too small. The text's own size is always enough. */
bool xs_hex_from_text(xs_bytes *bytes, xs_string text, unsigned char *buffer, size_t size);
bool xs_base64_from_text(xs_bytes *bytes, xs_string text, unsigned char *buffer, size_t size);

/* For the kinds from XS_STRING to XS_G_MONTH. The value borrows the text. */
bool xs_value_from_text(xs_value *value, xs_kind kind, xs_string text);

#ifdef __cplusplus
}
#endif
#endif
