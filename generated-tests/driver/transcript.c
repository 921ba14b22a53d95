/* One line for each event and error, then the verdict, then the structs as JSON. */
#include "xs_posix.h"

#include "transcript.h"

#include <inttypes.h>
#include <stdlib.h>

#include "xs_json.h"
#include "xs_spell.h"

void require(bool success, const char *what) {
  if (success) return;
  perror(what);
  abort();
}

static void write_quoted(FILE *out, xs_string text) {
  fputs(" \"", out);
  xs_json_escape(out, text);
  fputc('"', out);
}

static void write_atom(transcript *script, const xs_value *value) {
  fprintf(script->out, " kind=%d member=%d enumerator=%d", value->kind, value->member, value->enumerator);
  if (value->kind == XS_QNAME || value->kind == XS_NOTATION) {
    fputc(' ', script->out);
    xs_json_escape_name(script->out, &value->name);
  } else if (value->kind != XS_LIST) {
    write_quoted(script->out, xs_spell(&script->heap, &script->spelling, value));
  }
}

static void write_value(transcript *script, const xs_value *value) {
  if (value->kind == XS_NO_VALUE) return;
  write_quoted(script->out, value->text);
  write_atom(script, value);
  for (size_t i = 0; value->kind == XS_LIST && i < value->list.count; i++) write_atom(script, &value->list.items[i]);
}

static void write_element(FILE *out, const char *kind, const xs_event *event) {
  fprintf(out, "%s ", kind);
  xs_json_escape_name(out, event->name);
  fprintf(out, " id=%" PRIu32 " parent=%" PRIu32 "%s", event->id, event->parent_id, event->is_nil ? " nil" : "");
}

static void write_attribute(transcript *script, const xs_attribute *attribute) {
  fputs("\nattribute ", script->out);
  xs_json_escape_name(script->out, attribute->name);
  fprintf(script->out, " id=%" PRIu32, attribute->id);
  write_value(script, &attribute->value);
}

static void end_run(transcript *script) {
  if (!script->run.size) return;
  fputs("text", script->out);
  write_quoted(script->out, xs_buffer_text(&script->run));
  fputc('\n', script->out);
  script->run.size = 0;
}

static void write_markup(transcript *script, const xs_event *event) {
  end_run(script);
  if (event->kind == XS_START) {
    write_element(script->out, "start", event);
    for (size_t i = 0; i < event->attributes.count; i++) write_attribute(script, &event->attributes.items[i]);
  } else if (event->kind == XS_END) {
    write_element(script->out, "end", event);
    write_value(script, &event->value);
  } else {
    fputs(event->kind == XS_COMMENT ? "comment" : "instruction", script->out);
    if (event->kind == XS_INSTRUCTION) write_quoted(script->out, event->name->local);
    write_quoted(script->out, event->text);
  }
  fputc('\n', script->out);
}

static bool goes_on(transcript *script) { return !script->calls_left || --script->calls_left; }

bool transcribe_event(void *user, const xs_event *event) {
  transcript *script = user;
  if (event->kind == XS_TEXT)
    require(xs_buffer_append(&script->heap, &script->run, event->text), "text");
  else
    write_markup(script, event);
  return goes_on(script);
}

enum { MOST_IDS = 64 };

/* Its ancestors are written too, as read so far. */
bool transcribe_record(void *user, const xs_record *record) {
  transcript *script = user;
  end_run(script);
  fputs("record ", script->out);
  xs_json_escape_name(script->out, record->element.name);
  for (xs_id id = XS_ID_ANY + 1; id < MOST_IDS; id++) {
    xs_any ancestor = xs_record_ancestor(record, id);
    if (!ancestor.name) continue;
    fputs("\nwithin ", script->out);
    require(xs_json_write(script->out, NULL, ancestor), "JSON");
  }
  fputs("\nholds ", script->out);
  require(xs_json_write(script->out, record->parser, record->element), "JSON");
  return goes_on(script);
}

static bool is_safe_to_print(xs_string text) {
  uint32_t c = 0;
  for (int size = 0; text.size; text = xs_span(text.data + size, xs_end(text))) {
    size = xs_decode_utf8(text.data, xs_end(text), &c);
    if (size <= 0 || c < ' ' || (c >= 0x7F && c <= 0x9F)) return false;
  }
  return true;
}

static void write_error(FILE *out, const char *label, const xs_error *error) {
  static const char *const codes[] = {"", "malformed", "invalid", "limit", "no-memory", "io", "stopped"};
  require(is_safe_to_print(xs_str(xs_error_message(error))), "a message that is safe to print");
  fprintf(out, "%s %s %s %" PRIu64 ":%" PRIu64 " offset=%" PRIu64, label, codes[xs_error_code(error)],
          xs_error_rule(error), xs_error_line(error), xs_error_column(error), xs_error_offset(error));
  write_quoted(out, xs_str(xs_error_path(error)));
  write_quoted(out, xs_str(xs_error_message(error)));
  fputc('\n', out);
}

bool transcribe_error(void *user, const xs_error *error) {
  transcript *script = user;
  write_error(script->out, "error", error);
  return goes_on(script);
}

#ifdef _WIN32 /* it has no streams in memory */

#include <process.h>

/* Wine's tmpfile can give two processes one name. "TD" asks for a file that is deleted when it closes. */
static FILE *open_text(transcript *script) {
  char path[FILENAME_MAX];
  snprintf(path, sizeof path, "%s/transcript-%d-%p", getenv("TEMP"), _getpid(), (void *)script);
  return fopen(path, "w+bTD");
}

static bool update_text(transcript *script) {
  script->size = (size_t)ftell(script->out);
  rewind(script->out);
  script->text = realloc(script->text, script->size);
  bool is_read = script->text && fread(script->text, 1, script->size, script->out) == script->size;
  return is_read && !fseek(script->out, 0, SEEK_SET); /* or the next write would fail */
}

#else

static FILE *open_text(transcript *script) { return open_memstream(&script->text, &script->size); }
static bool update_text(transcript *script) { return !fflush(script->out); }

#endif

void transcript_begin(transcript *script) {
  if (!script->out) script->out = open_text(script);
  require(script->out, "transcript");
  rewind(script->out);
  script->run.size = 0;
}

/* A run of text that an error cut short is left out: how much of it arrives depends on the pieces. */
xs_string transcript_end(transcript *script, const xs_parser *parser, const xs_error *error) {
  if (error)
    write_error(script->out, "rejected", error);
  else
    fputs("accepted\n", script->out);
  xs_any root = xs_root(parser);
  if (root.name) {
    fputs("json ", script->out);
    require(xs_json_write(script->out, parser, root), "JSON");
  }
  require(update_text(script), "transcript");
  return (xs_string){script->text, script->size};
}

static void print_line(const char *label, xs_string text, size_t start) {
  const char *end = memchr(text.data + start, '\n', text.size - start);
  size_t size = end ? (size_t)(end - text.data) : text.size;
  fprintf(stderr, "  %s %.*s\n", label, (int)(size - start), text.data + start);
}

bool same_transcripts(xs_string expected, xs_string found) {
  if (xs_same(expected, found)) return true;
  size_t line = 0;
  for (size_t i = 0; i < expected.size && i < found.size && expected.data[i] == found.data[i]; i++)
    if (expected.data[i] == '\n') line = i + 1;
  print_line("expected:", expected, line);
  print_line("found:   ", found, line);
  return false;
}

char *copy_transcript(xs_string text) {
  char *copy = malloc(text.size + 1);
  require(copy, "transcript");
  xs_string_copy(text, copy, text.size + 1);
  return copy;
}

void transcript_free(transcript *script) {
  if (script->out) fclose(script->out);
  free(script->text);
  xs_buffer_free(&script->heap, &script->run);
  xs_buffer_free(&script->heap, &script->spelling);
}
