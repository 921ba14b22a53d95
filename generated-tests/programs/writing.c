/* Structs made by hand, or changed after a parse: what the writer makes of them, and what it refuses. */
#include <string.h>

#include "program.h"
#include "t.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define XSI "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\""
#define ENTRY "/log/batch[1]/entry[2]"

static xs_writer *text, *binary;
static xs_parser *parser;

/* Writes the entry after an empty one. */
static const xs_error *write_entry(xs_writer *writer, t_Entry entry) {
  t_Entry entries[] = {{.text = {0}}, entry};
  t_Log log = {.batch = {&(t_Batch){.entry = {entries, 2}}, 1}};
  return xs_write(writer, t_any_Log(t_id_log, &log));
}

static bool holds(const xs_writer *writer, const char *part) {
  xs_bytes bytes = xs_written(writer);
  for (size_t i = 0; i + strlen(part) <= bytes.size; i++)
    if (!memcmp(bytes.data + i, part, strlen(part))) return true;
  fprintf(stderr, "%.*s\n", (int)bytes.size, (const char *)bytes.data);
  return false;
}

/* The same text comes from the struct, and from what its binary form is read as. */
static bool gives(t_Entry entry, const char *part) {
  EXPECT(!write_entry(text, entry) && !write_entry(binary, entry));
  if (!holds(text, part)) return false;
  EXPECT(!xs_parse(parser, xs_written(binary).data, xs_written(binary).size) && !xs_write(text, xs_root(parser)));
  return holds(text, part);
}

static bool is_error(const xs_error *error, xs_code code, const char *rule, const char *path) {
  bool is_same = error && xs_error_code(error) == code && !strcmp(xs_error_rule(error), rule) &&
                 !strcmp(xs_error_path(error), path) && !xs_error_line(error);
  if (error && !is_same)
    fprintf(stderr, "%s at %s: %s\n", xs_error_rule(error), xs_error_path(error), xs_error_message(error));
  return is_same;
}

static bool is_refused(t_Entry entry, const char *rule, const char *path) {
  return is_error(write_entry(text, entry), XS_INVALID, rule, path) && !xs_written(text).data &&
         is_error(write_entry(binary, entry), XS_INVALID, rule, path) && !xs_written(binary).data;
}

static void values_are_spelled(void) {
  EXPECT(gives((t_Entry){.text = xs_str("<a> & ]]> \"\r\n\t\xC3\xA9")},
               "<text>&lt;a&gt; &amp; ]]&gt; \"&#13;\n\t\xC3\xA9</text>"));
  EXPECT(gives((t_Entry){.note = xs_str("\"'<&>\r\n\t")}, "<entry note=\"&quot;'&lt;&amp;&gt;&#13;&#10;&#9;\"/>"));
  EXPECT(gives((t_Entry){.has_weight = true, .weight = 0.1F, .level = t_Level_high}, "level=\"high\" weight=\"0.1\""));
  EXPECT(gives((t_Entry){.has_amount = true, .amount = xs_decimal_make(-50, 3)}, "<amount>-0.050</amount>"));
  EXPECT(gives((t_Entry){.words = {(xs_string[]){{"a", 1}, {"b", 1}}, 2}, .has_words = true}, "<words>a b</words>"));
  EXPECT(gives((t_Entry){.text_is_nil = true}, "<text " XSI " xsi:nil=\"true\"/>"));
  EXPECT(gives((t_Entry){.shape = t_any_Circle(t_id_Entry_shape, &(t_Circle){.r = 2})},
               "xsi:type=\"Circle\" r=\"2\" rings=\"1\" turns=\"0\" code=\"+00123\"/>"));
  EXPECT(gives((t_Entry){.has_kind = true, .kind = {xs_str("urn:k"), xs_str("a")}}, "=\"urn:k\">ns"));
  EXPECT(gives((t_Entry){.has_kind = true, .kind = {xs_str(""), xs_str("a")}}, ":kind xmlns=\"\" xmlns:ns"));
  xs_value remark = {.kind = XS_STRING, .string = xs_str("hi")};
  EXPECT(gives((t_Entry){.extra = &(t_Extra){.any = xs_any_value(&t_schema, t_id_remark, &remark)}},
               "<extra><remark>hi</remark></extra>"));
}

static void patterns_choose_the_spelling(void) {
  EXPECT(gives((t_Entry){.has_code = true, .code = 7}, "<code>007</code>"));
  EXPECT(gives((t_Entry){.has_code = true, .code = 7000}, "<code>+07000</code>"));
  EXPECT(gives((t_Entry){.has_price = true, .price = xs_decimal_make(-5, 0)}, "<price>-5.00</price>"));
  EXPECT(gives((t_Entry){.has_price = true, .price = xs_decimal_make(12500, 4)}, "<price>1.25</price>"));
  EXPECT(gives((t_Entry){.has_at = true, .at = xs_date_time_from_unix(0)}, "<at>1970-01-01T00:00:00.000+00:00</at>"));
  EXPECT(is_refused((t_Entry){.has_price = true, .price = xs_decimal_make(1251, 3)}, "pattern", ENTRY "/price"));
}

static void bad_structs_are_refused(void) {
  EXPECT(is_refused((t_Entry){.has_count = true, .count = 100}, "maxInclusive", ENTRY "/count"));
  EXPECT(is_refused((t_Entry){.count = 1}, "has-flag", ENTRY "/count"));
  EXPECT(is_refused((t_Entry){.weight = 1}, "has-flag", ENTRY "/@weight"));
  EXPECT(is_refused((t_Entry){.due = {.year = 2026}}, "has-flag", ENTRY "/due"));
  EXPECT(is_refused((t_Entry){.has_due = true, .due = {.year = 2026, .month = 2, .day = 30}}, "type", ENTRY "/due"));
  EXPECT(is_refused((t_Entry){.level = (t_Level)3}, "struct", ENTRY "/@level"));
  EXPECT(is_refused((t_Entry){.text = {NULL, 3}}, "struct", ENTRY "/text"));
  EXPECT(is_refused((t_Entry){.text = xs_str("a\1")}, "character", ENTRY "/text"));
  EXPECT(is_refused((t_Entry){.note = xs_str("caf\xE9")}, "encoding", ENTRY "/@note"));
  EXPECT(is_refused((t_Entry){.has_words = true, .words = {(xs_string[]){{"a b", 3}}, 1}}, "type", ENTRY "/words"));
  EXPECT(is_refused((t_Entry){.has_words = true, .words = {NULL, 1}}, "struct", ENTRY "/words"));
  EXPECT(is_refused((t_Entry){.has_kind = true, .kind = {xs_str(""), xs_str("a</kind>")}}, "type", ENTRY "/kind"));
  EXPECT(is_refused((t_Entry){.see = xs_str("nobody")}, "idref", "/log"));
  EXPECT(is_refused((t_Entry){.extra = &(t_Extra){.any = {0}}}, "missing-element", ENTRY "/extra"));
  EXPECT(is_refused((t_Entry){.shape = t_any_Batch(t_id_Entry_shape, &(t_Batch){.entry = {0}})}, "xsi-type",
                    ENTRY "/shape"));
  EXPECT(is_refused((t_Entry){.shape = t_any_Circle(9999, &(t_Circle){.r = 0})}, "struct", ENTRY));
  EXPECT(is_refused((t_Entry){.prose = &(t_Prose){.content = {NULL, 1}}}, "struct", ENTRY "/prose"));
  EXPECT(is_refused((t_Entry){.prose = &(t_Prose){.content = {&(t_Prose_Item){.id = t_id_log}, 1}}}, "struct",
                    ENTRY "/prose"));
  xs_attribute sly = {0, &(xs_name){{"", 0}, xs_str("a=\"1\" b")}, {.kind = XS_STRING, .string = xs_str("")}};
  EXPECT(is_refused((t_Entry){.extra = &(t_Extra){.any_attributes = {&sly, 1}}}, "struct", ENTRY "/extra"));
  EXPECT(
      is_error(xs_write(text, t_any_Log(t_id_log, &(t_Log){.title = xs_str("")})), XS_INVALID, "struct", "/log/title"));
  EXPECT(is_error(xs_write(text, t_any_Log(t_id_log, &(t_Log){.batch = {NULL, 1}})), XS_INVALID, "struct",
                  "/log/batch[1]"));
  EXPECT(is_error(xs_write(text, (xs_any){0}), XS_INVALID, "struct", ""));
  EXPECT(xs_error_code(xs_write(NULL, (xs_any){0})) == XS_NO_MEMORY && !xs_written(NULL).data);

  t_Entry ring = {.next = &ring};
  EXPECT(!strcmp(xs_error_rule(write_entry(text, ring)), "depth") &&
         !strcmp(xs_error_rule(write_entry(binary, ring)), "depth"));
}

static void changes_win_over_notes(void) {
  const char *document =
      "<w:log xmlns:w='urn:w' xmlns:s='http://www.w3.org/2001/XMLSchema' " XSI
      "><w:batch><w:entry id='e'>"
      "<w:code>+00007</w:code><w:amount xsi:type='s:int'>5</w:amount>"
      "<w:extra xmlns:q='urn:q' "
      "of='q:name'><q:other>q:text</q:other></w:extra></w:entry></w:batch><w:total>0</w:total></w:log>";
  EXPECT(!xs_parse(parser, document, strlen(document)) && !xs_write(text, xs_root(parser)));
  EXPECT(holds(text, "<w:code>+00007</w:code><w:amount xsi:type=\"s:int\">5</w:amount>"));
  EXPECT(holds(text, "<w:extra xmlns:q=\"urn:q\" of=\"q:name\"><q:other>q:text</q:other>"));

  t_Entry *entry = t_as_Log(xs_root(parser))->batch.items->entry.items;
  EXPECT(t_as_Entry(xs_find_id(parser, xs_str("#e"))) == entry && !xs_find_id(parser, xs_str("f")).name);
  entry->code = 8;
  entry->amount = xs_decimal_make(6, 0);
  EXPECT(!xs_write(text, xs_root(parser)) && holds(text, "<w:code>008</w:code><w:amount xsi:type=\"s:int\">6<"));
  entry->has_code = false;
  entry->code = 0;
  EXPECT(!xs_write(text, xs_root(parser)) && holds(text, "<w:entry id=\"e\"><w:amount"));

  xs_namespace own = {xs_str("own"), xs_str("urn:w")};
  xs_writer *informed = xs_writer_new(&t_schema, &(xs_writer_options){.source = parser, .namespaces = {&own, 1}});
  t_Log log = {.batch = t_as_Log(xs_root(parser))->batch};
  EXPECT(!xs_write(informed, t_any_Log(t_id_log, &log)) && holds(informed, " xsi:type=\"xs:int\">6</own:amount>"));
  xs_writer_free(informed);
}

static void write_by_records(xs_writer *writer) {
  t_Log log = {.title = xs_str("t")};
  EXPECT(!xs_write_begin(writer, t_any_Log(t_id_log, &log), t_id_Log_batch));
  EXPECT(!xs_write_begin(writer,
                         t_any_Batch(t_id_Log_batch, &(t_Batch){.entry = {&(t_Entry){.level = t_Level_low}, 1}}),
                         t_id_Batch_sample));
  for (log.total = 0; log.total < 2; log.total++)
    EXPECT(!xs_write(writer, xs_any_value(&t_schema, t_id_Batch_sample,
                                          &(xs_value){.kind = XS_DOUBLE, .float64 = log.total + 0.5})));
  EXPECT(!xs_write_end(writer) && !xs_write(writer, t_any_Batch(t_id_Log_batch, &(t_Batch){.entry = {0}})));
  EXPECT(!xs_written(writer).data && !xs_write_end(writer));
}

static void records_are_written_one_by_one(void) {
  const char *expected = DECLARATION
      "<log xmlns=\"urn:w\">\n  <title>t</title>\n  <batch>\n    <entry level=\"low\"/>\n"
      "    <sample>0.5</sample>\n    <sample>1.5</sample>\n  </batch>\n  <batch/>\n  <total>2</total>\n</log>\n";
  xs_writer *indented = xs_writer_new(&t_schema, &(xs_writer_options){.format = XS_INDENTED});
  write_by_records(indented);
  EXPECT(holds(indented, expected));
  write_by_records(binary);
  EXPECT(!xs_parse(parser, xs_written(binary).data, xs_written(binary).size) && !xs_write(indented, xs_root(parser)));
  EXPECT(holds(indented, expected));
  xs_writer_free(indented);

  t_Log log = {0};
  xs_any root = t_any_Log(t_id_log, &log), stray = t_any_Entry(t_id_Batch_entry, &(t_Entry){.text = {0}});
  EXPECT(!xs_write_begin(text, root, t_id_Log_batch));
  const xs_error *error = xs_write(text, stray);
  EXPECT(is_error(error, XS_INVALID, "unexpected-element", "/log") && xs_write(text, root) == error &&
         xs_write_end(text) == error);
  EXPECT(!xs_write(text, root) && is_error(xs_write_end(text), XS_INVALID, "write-order", "") && !xs_write(text, root));
  EXPECT(!strcmp(xs_error_rule(xs_write_begin(text, root, t_id_Log_total)), "write-order"));
  xs_write_abandon(text);
  EXPECT(!xs_write(text, root));
}

static bool count_bytes(void *user, const void *data, size_t size) {
  size_t *left = user;
  return data && size <= *left && (*left -= size, true);
}

/* Far more than its memory passes through a writer that has a callback. */
static void streams_need_little_memory(xs_format format) {
  enum { RECORDS = 20000, ALLOWED = 10 * 1000 * 1000 };
  static char memory[48 * 1024];
  size_t left = ALLOWED;
  xs_options limits = {.memory = memory, .memory_size = sizeof memory};
  xs_writer *writer = xs_writer_new(
      &t_schema, &(xs_writer_options){.format = format, .on_bytes = count_bytes, .user = &left, .limits = &limits});
  t_Log log = {.batch = {&(t_Batch){.entry = {0}}, 1}};
  t_Entry entry = {.text = xs_str("some twenty letters.")};
  EXPECT(!xs_write_begin(writer, t_any_Log(t_id_log, &log), t_id_Batch_entry));
  for (int i = 0; i < RECORDS; i++) EXPECT(!xs_write(writer, t_any_Entry(t_id_Batch_entry, &entry)));
  EXPECT(!xs_write_end(writer) && ALLOWED - left > RECORDS * entry.text.size && !xs_written(writer).data);
  left = 0;
  EXPECT(xs_error_code(xs_write(writer, t_any_Log(t_id_log, &log))) == XS_STOPPED);
  xs_writer_free(writer);
}

static void arrays_are_read_in_place(void) {
  double samples[100];
  for (size_t i = 0; i < 100; i++) samples[i] = (double)i / 7;
  EXPECT(!xs_write(binary, t_any_Log(t_id_log, &(t_Log){.batch = {&(t_Batch){.sample = {samples, 100}}, 1}})));
  xs_bytes bytes = xs_written(binary);
  EXPECT(!xs_parse(parser, bytes.data, bytes.size));
  const t_Batch *batch = t_as_Log(xs_root(parser))->batch.items;
  EXPECT(batch->sample.count == 100 && batch->sample.items[99] == samples[99]);
  EXPECT((uintptr_t)batch->sample.items - (uintptr_t)bytes.data < bytes.size);
}

static void events_cannot_smuggle_markup(void) {
  xs_event comment = {.kind = XS_COMMENT, .text = xs_str("--><log/><!--")};
  xs_event instruction = {.kind = XS_INSTRUCTION, .name = &(xs_name){{"", 0}, xs_str("a")}, .text = xs_str("?><log/>")};
  EXPECT(is_error(xs_write_event(text, &comment), XS_INVALID, "syntax", "") && xs_write_end(text));
  EXPECT(is_error(xs_write_event(binary, &instruction), XS_INVALID, "syntax", "") && xs_write_end(binary));
  EXPECT(is_error(xs_write_event(text, &(xs_event){.kind = XS_END}), XS_INVALID, "write-order", "") &&
         xs_write_end(text));
}

int main(void) {
  text = xs_writer_new(&t_schema, NULL);
  binary = xs_writer_new(&t_schema, &(xs_writer_options){.format = XS_BINARY});
  parser = xs_parser_new(&t_schema, NULL);
  values_are_spelled();
  patterns_choose_the_spelling();
  bad_structs_are_refused();
  changes_win_over_notes();
  records_are_written_one_by_one();
  streams_need_little_memory(XS_COMPACT);
  streams_need_little_memory(XS_BINARY);
  arrays_are_read_in_place();
  events_cannot_smuggle_markup();
  xs_parser_free(parser);
  xs_writer_free(binary);
  xs_writer_free(text);
}
