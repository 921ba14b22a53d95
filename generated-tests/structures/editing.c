/* Structs of XSD 1.1 that are edited, made by hand or written record by record. It runs beside the cases. */
#include <string.h>

#include "program.h"
#include "t.h"

static xs_writer *writer;

static bool has_written(const char *part) {
  char text[1024];
  xs_bytes bytes = xs_written(writer);
  xs_string_copy((xs_string){(const char *)bytes.data, bytes.size}, text, sizeof text);
  if (!strstr(text, part)) puts(text);
  return strstr(text, part) != NULL;
}

static bool writes(xs_any root, const char *part) { return !xs_write(writer, root) && has_written(part); }

static xs_document *read_case(const char *path) {
  xs_parser *parser = xs_parser_new(&t_schema, NULL);
  EXPECT(!xs_parse_file(parser, path));
  xs_document *document = xs_detach(parser);
  xs_parser_free(parser);
  return document;
}

static void test_open_content(void) {
  xs_document *document = read_case("open-content.xml");
  xs_any root = xs_document_root(document);
  t_Route *route = t_edit_Route(root);
  EXPECT(route->stop.count == 2 && route->open_content.count == 3 && route->end.open_content.count == 2);
  *XS_APPEND(document, route->stop) = 9;
  EXPECT(writes(root, "<x:a/><stop>1</stop><x:b>text</x:b><stop>2</stop><stop>9</stop><end>"));
  *XS_APPEND(document, route->open_content) = route->end.open_content.items[1];
  EXPECT(writes(root, "</end><x:d/><x:c/></route>"));
  route->stop.count = route->open_content.count = 1;
  EXPECT(writes(root, "<x:a/><stop>1</stop><end>"));
  route->open_content.items[0] = route->end.open_content.items[0];
  EXPECT(!strcmp(xs_error_rule(xs_write(writer, root)), "unexpected-element"));
  xs_document_free(document);
}

static void test_all(void) {
  xs_document *original = read_case("all.xml"), *document = xs_document_new(&t_schema, t_id_crew, NULL);
  xs_any root = xs_document_import(document, xs_document_root(original), original);
  xs_document_free(original);
  t_Crew *crew = t_edit_Crew(root);
  crew->hold = NULL;
  *XS_APPEND(document, crew->guest) = xs_str("Ed");
  EXPECT(writes(root,
                "<guest>Ann</guest><mate>Bo</mate><ship>Pearl</ship><guest>Cy</guest><sailor>Di</sailor>"
                "<guest>Ed</guest></crew>"));
  xs_value guest = {.kind = XS_STRING, .string = xs_str("Flo")};
  EXPECT(!xs_write_begin(writer, root, t_id_Crew_guest));
  EXPECT(!xs_write(writer, xs_any_value(&t_schema, t_id_Crew_guest, &guest)));
  EXPECT(!xs_write_end(writer) && has_written("<guest>Ed</guest><guest>Flo</guest></crew>"));
  xs_document_free(document);
}

static void test_years_and_zeros(void) {
  t_Values_Item items[] = {{.id = t_id_Values_day, .day = {.year = -1, .month = 2, .day = 29}},
                           {.id = t_id_Values_day, .day = {.year = -2, .month = 1, .day = 1}},
                           {.id = t_id_Values_months}};
  t_Values values = t_default_Values();
  EXPECT(values.since.year == -1);
  values.content.items = items;
  values.content.count = 3;
  EXPECT(writes(t_any_Values(t_id_values, &values), "<day>0000-02-29</day><day>-0001-01-01</day><months>P0M</months>"));
}

int main(void) {
  writer = xs_writer_new(&t_schema, NULL);
  test_open_content();
  test_all();
  test_years_and_zeros();
  xs_writer_free(writer);
  return 0;
}
