/* Start tags in bytes that nothing has checked or decoded. SPDX-License-Identifier: MIT-0 */
#include "xs_raw_tag.h"

/* The next quote or ">", or `end`. */
XS_INLINE const char *next_delimiter(const char *p, const char *end) {
  for (; end - p >= XS_LANES; p += XS_LANES) {
    xs_lanes bytes = xs_lanes_load(p);
    xs_lanes quotes = xs_lanes_or(xs_lanes_equal(bytes, '"'), xs_lanes_equal(bytes, '\''));
    uint32_t bits = xs_lanes_bits(xs_lanes_or(quotes, xs_lanes_equal(bytes, '>')));
    if (bits) return p + xs_trailing_zeros(bits);
  }
  while (p < end && *p != '"' && *p != '\'' && *p != '>') p++;
  return p;
}

static const char *past_quoted(const char *quote, const char *end) {
  const char *closing = memchr(quote + 1, *quote, (size_t)(end - quote - 1));
  return closing ? closing + 1 : end;
}

const char *xs_raw_tag_end(const char *tag, const char *end) {
  const char *p = next_delimiter(tag, end);
  while (p < end && *p != '>') p = next_delimiter(past_quoted(p, end), end);
  return p;
}

static xs_string raw_name_at(const char *start, const char *end) {
  const char *p = start;
  while (p < end && (unsigned char)*p > ' ' && *p != '>' && *p != '/' && *p != '=') p++;
  return xs_span(start, p);
}

static xs_string local_part_of(xs_string name) {
  const char *colon = memchr(name.data, ':', name.size);
  return colon ? xs_span(colon + 1, xs_end(name)) : name;
}

xs_string xs_raw_local_name(const char *tag, const char *end) { return local_part_of(raw_name_at(tag + 1, end)); }

static bool declares_prefix_of(xs_string attribute, xs_string name) {
  if (attribute.size < strlen("xmlns") || !xs_same_bytes(attribute.data, "xmlns", strlen("xmlns"))) return false;
  xs_string local = local_part_of(name), declared = xs_span(attribute.data + strlen("xmlns"), xs_end(attribute));
  if (local.size == name.size) return !declared.size;
  return declared.size && *declared.data == ':' &&
         xs_same(xs_span(declared.data + 1, xs_end(declared)), xs_span(name.data, local.data - 1));
}

/* The quoted namespace that the tag itself gives its name; absent if it gives none. */
static xs_string own_namespace_of(xs_string name, const char *end) {
  const char *p = xs_end(name);
  for (const char *quote = next_delimiter(p, end); quote < end && *quote != '>'; quote = next_delimiter(p, end)) {
    const char *attribute = xs_skip_space(p, quote);
    p = past_quoted(quote, end);
    if (*attribute == 'x' && declares_prefix_of(raw_name_at(attribute, quote), name)) return xs_span(quote, p);
  }
  return (xs_string){0};
}

XS_INLINE char *put_tag_part(char *to, xs_string part) {
  xs_copy_bytes(to, part);
  return to + part.size;
}

/* A prefix that the tag declares is left out, since some writers make a new one for each record. */
xs_string xs_sibling_tag(const char *tag, const char *end, char room[XS_SIBLING_TAG_SIZE]) {
  xs_string name = raw_name_at(tag + 1, end), uri = own_namespace_of(name, end);
  if (name.size + uri.size + strlen("< xmlns=/>") > XS_SIBLING_TAG_SIZE) return XS_STR("");
  char *p = put_tag_part(room, XS_STR("<"));
  p = put_tag_part(p, uri.data ? local_part_of(name) : name);
  if (uri.data) p = put_tag_part(put_tag_part(p, XS_STR(" xmlns=")), uri);
  return xs_span(room, put_tag_part(p, XS_STR("/>")));
}
