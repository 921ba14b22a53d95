/* Shows an error with its line of the document and a caret. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include <limits.h>
#include <stdlib.h>

#include "xs_chars.h"
#include "xs_check.h"
#include "xs_parser.h"
#include "xs_system_files.h"

enum { REACH = 60, WINDOW = (REACH + 2) * XS_LONGEST_CHARACTER, MARGIN = 5, BYTE_ORDER_MARK = 0xFEFF };

/* The characters of one line around a fault. */
typedef struct excerpt {
  uint32_t text[2 * WINDOW];
  size_t size, fault;
} excerpt;

typedef struct range {
  uint32_t first, last;
} range;

typedef struct palette {
  const char *place, *label, *caret, *plain;
} palette;

#ifdef XS_POSIX
static bool wants_colour(void) {
  const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return isatty(STDERR_FILENO) && !(refusal && *refusal) && !xs_string_is(xs_str(terminal), "dumb");
}

/* Opening a named pipe a second time could wait for ever. */
static bool can_reopen(const char *path) {
  struct stat status;
  return !stat(path, &status) && S_ISREG(status.st_mode);
}
#else
static bool wants_colour(void) { return false; }
static bool can_reopen(const char *path) { return path != NULL; }
#endif

static size_t read_window(const char *path, uint64_t start, char *bytes, size_t room) {
  FILE *file = strcmp(path, "-") != 0 && start <= LONG_MAX && can_reopen(path) ? xs_open_to_read(path) : NULL;
  if (!file) return 0;
  size_t size = fseek(file, (long)start, SEEK_SET) ? 0 : fread(bytes, 1, room, file);
  fclose(file);
  return size;
}

/* Keeps the line that holds the byte `fault`. A byte that is no character counts as one, as it does in columns. */
static void decode_excerpt(excerpt *line, xs_string bytes, const char *fault, bool is_latin) {
  line->size = line->fault = 0;
  for (const char *p = bytes.data; p < xs_end(bytes);) {
    uint32_t c = (unsigned char)*p;
    int size = is_latin ? 1 : xs_decode_utf8(p, xs_end(bytes), &c);
    bool ends_line = c == '\n' || c == '\r';
    if (ends_line && p >= fault) return;
    if (ends_line)
      line->size = 0;
    else if (c != BYTE_ORDER_MARK || line->size)
      line->text[line->size++] = size > 0 ? c : '?';
    p += size > 0 ? size : 1;
    if (p <= fault) line->fault = line->size;
  }
}

/* False for binary data, and for the encodings whose bytes would be misread here. */
static bool read_excerpt(excerpt *line, const char *path, xs_encoding encoding, uint64_t offset) {
  bool is_latin = encoding == XS_LATIN1 || encoding == XS_WINDOWS_1252;
  if (!is_latin && encoding != XS_UTF8 && encoding != XS_ASCII) return false;
  char bytes[2 * WINDOW];
  size_t before = offset < WINDOW ? (size_t)offset : WINDOW;
  size_t size = read_window(path, offset - before, bytes, before + WINDOW);
  if (size < before || memchr(bytes, '\0', size)) return false;
  decode_excerpt(line, (xs_string){bytes, size}, bytes + before, is_latin);
  return line->size > 0;
}

static bool is_in(uint32_t c, const range *ranges, size_t count) {
  while (count--)
    if (c >= ranges[count].first && c <= ranges[count].last) return true;
  return false;
}

/* Prints a character so that it cannot steer a terminal or reorder the line, and returns how many cells it takes. */
static int put_character(uint32_t c) {
  static const range control[] = {{0, 0x1F},        {0x7F, 0x9F},     {0x61C, 0x61C},  {0x200B, 0x200F},
                                  {0x2028, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}};
  static const range combining[] = {{0x300, 0x36F},   {0x591, 0x5BD},   {0x64B, 0x65F},
                                    {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}};
  static const range wide[] = {{0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},
                               {0xF900, 0xFAFF}, {0xFE30, 0xFE6F},   {0xFF00, 0xFF60},
                               {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};
  if (is_in(c, control, XS_COUNT(control))) c = c == '\t' ? ' ' : '?';
  char bytes[XS_LONGEST_CHARACTER];
  fwrite(bytes, 1, xs_encode_utf8(c, bytes), stderr);
  return is_in(c, combining, XS_COUNT(combining)) ? 0 : 1 + is_in(c, wide, XS_COUNT(wide));
}

static void print_excerpt(const excerpt *line, uint64_t number, const palette *colours) {
  size_t start = line->fault > REACH ? line->fault - REACH : 0;
  size_t end = line->size > line->fault + REACH ? line->fault + REACH : line->size;
  int margin = fprintf(stderr, "%*llu", MARGIN, (unsigned long long)number);
  int indent = fprintf(stderr, " | %s", start ? "..." : "") - 2;
  for (size_t i = start; i < end; i++) {
    int cells = put_character(line->text[i]);
    if (i < line->fault) indent += cells;
  }
  fprintf(stderr, "%s\n%*s |%*s%s^%s\n", end < line->size ? "..." : "", margin, "", indent, "", colours->caret,
          colours->plain);
}

void xs_show_error(const xs_parser *parser, const char *path, const xs_error *error) {
  static const palette palettes[] = {{"", "", "", ""}, {"\033[1m", "\033[1;31m", "\033[1;32m", "\033[0m"}};
  const palette *colours = &palettes[wants_colour()];
  xs_position at = error->position;
  fprintf(stderr, "%s%s:", colours->place, path);
  if (at.line) fprintf(stderr, "%llu:%llu:", (unsigned long long)at.line, (unsigned long long)at.column);
  fprintf(stderr, " %serror:%s %s\n", colours->label, colours->plain, error->message);
  if (*error->path) fprintf(stderr, error->source ? "  at %s (%s)\n" : "  at %s\n", error->path, error->source);
  excerpt line;
  if (parser->input.is_binary && at.line)
    fprintf(stderr, "  at offset %llu of the binary XML\n", (unsigned long long)at.offset);
  else if (at.line && read_excerpt(&line, path, parser->reader.decoder.encoding, at.offset))
    print_excerpt(&line, at.line, colours);
}
