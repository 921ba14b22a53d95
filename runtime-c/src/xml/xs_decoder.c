/* Other encodings, turned into UTF-8 in front of the tokenizer. SPDX-License-Identifier: MIT-0 */
#include "xs_decoder.h"

#include "xs_chars.h"
#include "xs_iconv.h"
#include "xs_text.h"

void xs_decoder_reset(xs_decoder *decoder) {
  if (decoder->converter) xs_iconv_close(decoder->converter);
  decoder->converter = NULL;
  decoder->encoding = XS_UTF8;
  decoder->has_mark = decoder->is_ebcdic = false;
  decoder->held_size = 0;
}

xs_width xs_decoder_width(const xs_decoder *decoder) {
  if (decoder->encoding == XS_UTF8 || decoder->converter) return XS_WIDTH_UTF8;
  return decoder->encoding <= XS_WINDOWS_1252 ? XS_WIDTH_BYTE : XS_WIDTH_UTF16;
}

static bool use(xs_decoder *decoder, xs_encoding encoding, xs_string name, const char *at, xs_error *error) {
  if (!XS_HAS(ENCODINGS) && encoding != XS_UTF8) return xs_fail_feature(error, "ENCODINGS", at);
  if (decoder->converter) xs_iconv_close(decoder->converter);
  decoder->converter = NULL;
  decoder->encoding = encoding;
  bool fits = xs_string_copy(name, decoder->name, sizeof decoder->name) == name.size;
  if (encoding >= XS_UTF32 && fits) decoder->converter = xs_iconv_open(decoder->name);
  if (encoding < XS_UTF32 || decoder->converter) return true;
  return xs_fail(error, XS_MALFORMED, "encoding", at, "the encoding %(%S%) is unknown here", name);
}

static bool starts_with_signature(xs_string signature, xs_string start) {
  return signature.size >= start.size && !memcmp(signature.data, start.data, start.size);
}

static bool check_uncompressed(xs_string signature, xs_error *error) {
  static const struct {
    char start[XS_SIGNATURE_SIZE + 1], name[sizeof "bzip2"];
    bool is_archive;
  } formats[] = {{"\x1F\x8B", "gzip", false},        {"BZh", "bzip2", false},
                 {"\3757zX", "xz", false},           {"\x28\xB5\x2F\xFD", "zstd", false},
                 {"\x04\x22\x4D\x18", "lz4", false}, {"PK\3\4", "zip", true},
                 {"7z\xBC\xAF", "7z", true},         {"Rar!", "rar", true}};
  for (size_t i = 0; i < XS_COUNT(formats); i++)
    if (starts_with_signature(signature, xs_str(formats[i].start)))
      return xs_fail(error, XS_MALFORMED, "compressed", NULL,
                     formats[i].is_archive ? "this is a %(%s%) archive, not XML; unpack it first"
                                           : "this is compressed %(%s%) data, not XML; decompress it first",
                     formats[i].name);
  return true;
}

bool xs_decoder_start(xs_decoder *decoder, xs_string signature, size_t *mark_size, xs_error *error) {
  static const struct {
    xs_string start;
    bool is_mark;
    xs_encoding encoding;
    const char *name;
  } signatures[] = {{XS_TEXT("\xEF\xBB\xBF"), true, XS_UTF8, "UTF-8"},
                    {XS_TEXT("\0\0\xFE\xFF"), true, XS_UTF32, "UTF-32BE"},
                    {XS_TEXT("\xFF\xFE\0\0"), true, XS_UTF32, "UTF-32LE"},
                    {XS_TEXT("\xFE\xFF"), true, XS_UTF16_BIG, "UTF-16"},
                    {XS_TEXT("\xFF\xFE"), true, XS_UTF16_LITTLE, "UTF-16"},
                    {XS_TEXT("\0\0\0<"), false, XS_UTF32, "UTF-32BE"},
                    {XS_TEXT("<\0\0\0"), false, XS_UTF32, "UTF-32LE"},
                    {XS_TEXT("\0<"), false, XS_UTF16_BIG, "UTF-16"},
                    {XS_TEXT("<\0"), false, XS_UTF16_LITTLE, "UTF-16"},
                    {XS_TEXT("\x4C\x6F\xA7\x94"), false, XS_EBCDIC, "IBM037"}};
  *mark_size = 0;
  if (signature.size > 1 && signature.data[0] == '<' && signature.data[1]) return true;
  if (XS_HAS(EXPLANATIONS) && !check_uncompressed(signature, error)) return false;
  for (size_t i = 0; i < XS_COUNT(signatures); i++) {
    xs_string start = signatures[i].start;
    if (!starts_with_signature(signature, start)) continue;
    decoder->has_mark = signatures[i].is_mark;
    decoder->is_ebcdic = signatures[i].encoding == XS_EBCDIC;
    *mark_size = decoder->has_mark ? start.size : 0;
    return use(decoder, signatures[i].encoding, xs_str(signatures[i].name), NULL, error);
  }
  return true;
}

/* Case and punctuation do not count. */
static bool is_named(xs_string name, const char *known) {
  for (size_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    if (c != '-' && c != '_' && (c | 0x20) != *known++) return false;
  }
  return !*known;
}

static xs_encoding encoding_named(xs_string name, xs_encoding seen) {
  static const struct {
    const char *name;
    xs_encoding encoding;
  } names[] = {{"utf8", XS_UTF8},           {"usascii", XS_ASCII},        {"ascii", XS_ASCII},
               {"iso88591", XS_LATIN1},     {"latin1", XS_LATIN1},        {"windows1252", XS_WINDOWS_1252},
               {"cp1252", XS_WINDOWS_1252}, {"utf16le", XS_UTF16_LITTLE}, {"utf16be", XS_UTF16_BIG},
               {"utf32", XS_UTF32},         {"utf32le", XS_UTF32},        {"utf32be", XS_UTF32},
               {"iso10646ucs4", XS_UTF32}};
  if (!XS_HAS(ENCODINGS)) return is_named(name, "utf8") ? XS_UTF8 : XS_FOREIGN;
  if (is_named(name, "utf16") || is_named(name, "iso10646ucs2")) return seen == XS_UTF16_BIG ? seen : XS_UTF16_LITTLE;
  for (size_t i = 0; i < XS_COUNT(names); i++)
    if (is_named(name, names[i].name)) return names[i].encoding;
  return XS_FOREIGN;
}

bool xs_decoder_declare(xs_decoder *decoder, xs_string name, const char *at, xs_error *error) {
  xs_encoding seen = decoder->encoding;
  if (!name.data) {
    return !XS_HAS(ENCODINGS) || seen == XS_UTF8 || decoder->has_mark ||
           xs_fail(error, XS_MALFORMED, "encoding", at,
                   "a file in %(%s%) needs a byte order mark, or a declaration that names its encoding", decoder->name);
  }
  xs_encoding named = encoding_named(name, seen);
  if (named == seen) return true;
  if (!XS_HAS(ENCODINGS)) return xs_fail_feature(error, "ENCODINGS", at);
  bool is_open = seen == XS_UTF8 && !decoder->has_mark;
  if (named == XS_FOREIGN ? is_open || seen == XS_EBCDIC : is_open && named <= XS_WINDOWS_1252)
    return use(decoder, named, name, at, error);
  return xs_fail(error, XS_MALFORMED, "encoding", at,
                 "the declaration says %[%S%], but the file's first bytes show %(%s%)", name,
                 is_open ? "an 8-bit encoding, such as UTF-8" : decoder->name);
}

enum { UNDECODABLE = 0xFFFF };

static char *encode_character(uint32_t code_point, char *out) {
  if (code_point != UNDECODABLE) return out + xs_encode_utf8(code_point, out);
  *out = '\xFF';
  return out + 1;
}

static uint32_t decode_high_byte(xs_encoding encoding, unsigned char byte) {
  static const uint16_t windows[] = {0x20AC,      UNDECODABLE, 0x201A, 0x0192, 0x201E, 0x2026,      0x2020, 0x2021,
                                     0x02C6,      0x2030,      0x0160, 0x2039, 0x0152, UNDECODABLE, 0x017D, UNDECODABLE,
                                     UNDECODABLE, 0x2018,      0x2019, 0x201C, 0x201D, 0x2022,      0x2013, 0x2014,
                                     0x02DC,      0x2122,      0x0161, 0x203A, 0x0153, UNDECODABLE, 0x017E, 0x0178};
  if (encoding == XS_ASCII) return UNDECODABLE;
  return encoding == XS_WINDOWS_1252 && byte < 0xA0 ? windows[byte - 0x80] : byte;
}

/* Each of these decodes whole characters while they fit, and moves `*p` past them. */

static char *decode_bytes(xs_encoding encoding, const char **p, const char *end, char *out, const char *limit) {
  while (*p < end && limit - out > XS_LONGEST_CHARACTER) {
    size_t room = (size_t)(limit - out) - XS_LONGEST_CHARACTER;
    const char *stop = (size_t)(end - *p) < room ? end : *p + room;
    xs_string ascii = xs_span(*p, xs_skip_ascii(*p, stop));
    memcpy(out, ascii.data, ascii.size);
    out += ascii.size;
    *p += ascii.size;
    if (*p < stop) out = encode_character(decode_high_byte(encoding, (unsigned char)*(*p)++), out);
  }
  return out;
}

static uint32_t unit_at(const char *p, bool big) {
  return (uint32_t)(unsigned char)p[!big] << 8 | (unsigned char)p[big];
}

static char *decode_utf16(bool big, const char **p, const char *end, char *out, const char *limit) {
  for (; end - *p >= 2 && limit - out > XS_LONGEST_CHARACTER; *p += 2) {
    uint32_t code = unit_at(*p, big);
    if (code >> 10 == 0xD800 >> 10) {
      if (end - *p < 4) break;
      uint32_t low = unit_at(*p + 2, big);
      if (low >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
        *p += 2;
      }
    }
    out = encode_character(code >> 11 == 0xD800 >> 11 ? UNDECODABLE : code, out);
  }
  return out;
}

static char *decode_whole(xs_decoder *decoder, const char **p, const char *end, char *out, const char *limit) {
  if (decoder->converter) return xs_iconv(decoder->converter, p, end, out, limit);
  if (decoder->encoding <= XS_WINDOWS_1252) return decode_bytes(decoder->encoding, p, end, out, limit);
  return decode_utf16(decoder->encoding == XS_UTF16_BIG, p, end, out, limit);
}

xs_string xs_up_to_tag_end(const xs_decoder *decoder, xs_string input) {
  enum { EBCDIC_TAG_END = 0x6E };
  const char *end = memchr(input.data, decoder->is_ebcdic ? EBCDIC_TAG_END : '>', input.size);
  return end ? xs_span(input.data, end + 1) : input;
}

size_t xs_decode(xs_decoder *decoder, xs_string *input, char *out, size_t room) {
  const char *p = input->data, *end = xs_end(*input);
  char *next = out;
  if (decoder->encoding == XS_EBCDIC) end = p + 1; /* the declaration may name another code page for the rest */
  if (!decoder->held_size) next = decode_whole(decoder, &p, end, out, out + room);
  if (next == out && p == input->data) { /* a character is cut, so it gathers byte by byte */
    decoder->held[decoder->held_size++] = *p++;
    const char *held = decoder->held, *held_end = held + decoder->held_size;
    next = decode_whole(decoder, &held, held_end, out, out + room);
    if (held_end - held == XS_LONGEST_SEQUENCE) {
      next = encode_character(UNDECODABLE, next);
      held = held_end;
    }
    decoder->held_size = (size_t)(held_end - held);
    memmove(decoder->held, held, decoder->held_size);
  }
  *input = xs_span(p, xs_end(*input));
  return (size_t)(next - out);
}
