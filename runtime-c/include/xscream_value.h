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

/* An exact decimal or unbounded integer, with the scale that it was written with. All zero bits are 0. One that needs
   more than 64 bits borrows its digits, as a string does. The members are private. */
typedef struct xs_decimal {
  union {
    int64_t units;      /* size == 0: the value is units / 10^scale */
    const char *digits; /* size != 0: a valid xs:decimal of that many bytes */
  } private_;
  uint32_t private_scale;
  uint32_t private_size;
} xs_decimal;

/* units / 10^scale, so xs_decimal_make(1999, 2) is 19.99. */
xs_decimal xs_decimal_make(int64_t units, unsigned scale);

/* Orders by value, exactly, at any length: negative, zero or positive. */
int xs_decimal_compare(xs_decimal a, xs_decimal b);

/* Adds exactly, at the larger scale. False, with `sum` unchanged, if the result's units need more than 64 bits. */
bool xs_decimal_add(xs_decimal *sum, xs_decimal addend);

/* The nearest double. */
double xs_decimal_to_double(xs_decimal decimal);

/* decimal * 10^scale: scale 0 gives the integer, 2 gives cents. False if that has a fraction or does not fit. */
bool xs_decimal_to_int64(xs_decimal decimal, unsigned scale, int64_t *units);

/* Plain notation with the decimal's own scale, such as "-0.50". */
size_t xs_decimal_to_text(xs_decimal decimal, char *buffer, size_t size);

/* Dates and times

   Years count as in XSD 1.0: there is no year 0, -1 is 1 BCE, and -4 is a leap year. 24:00:00 becomes the start of the
   next day. `zone` is minutes east of UTC. */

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
  };
} xs_value;

#ifdef __cplusplus
}
#endif
#endif
