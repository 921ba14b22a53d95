/* Prints a document's events with their typed values: as a parser gives them, or as xs_visit does from structs.

   usage: visit IMAGE parse|visit FILE... */
#include <string.h>

#include "xs_spell.h"
#include "xscream_image.h"

static void print_value(const xs_value *value) {
  xs_heap heap = {0};
  xs_buffer buffer = {0};
  for (size_t i = 0; value->kind == XS_LIST && i < value->list.count; i++) print_value(&value->list.items[i]);
  if (value->kind == XS_QNAME || value->kind == XS_NOTATION) {
    printf(" {%.*s}%.*s", XS_PRINT(value->name.ns), XS_PRINT(value->name.local));
  } else if (value->kind && value->kind != XS_LIST) {
    xs_string text = xs_spell(&heap, &buffer, value);
    printf(" %.*s", XS_PRINT(text));
  }
  xs_buffer_free(&heap, &buffer);
}

/* Each part ends with a zero byte. */
static bool print_event(void *user, const xs_event *event) {
  (void)user;
  if (event->kind == XS_TEXT) printf("text %.*s%c", XS_PRINT(event->text), 0);
  if (event->kind != XS_START && event->kind != XS_END) return true;
  printf("%s %.*s %u %u %d", event->kind == XS_START ? "start" : "end", XS_PRINT(event->name->local),
         (unsigned)event->id, (unsigned)event->parent_id, event->is_nil);
  if (event->kind == XS_END) print_value(&event->value);
  putchar(0);
  for (size_t i = 0; event->kind == XS_START && i < event->attributes.count; i++) {
    const xs_attribute *attribute = &event->attributes.items[i];
    printf("attribute {%.*s}%.*s %u", XS_PRINT(attribute->name->ns), XS_PRINT(attribute->name->local),
           (unsigned)attribute->id);
    print_value(&attribute->value);
    putchar(0);
  }
  return true;
}

int main(int argc, char **argv) {
  if (argc < 3) return 2;
  bool visits = !strcmp(argv[2], "visit");
  xs_schema *schema =
      xs_schema_load_file(argv[1], &(xs_load_options){.mode = visits ? XS_LOAD_OBJECTS : XS_LOAD_SAX}, NULL);
  if (!schema) return 2;
  xs_parser *parser = xs_parser_new(schema, &(xs_options){.on_event = print_event});
  bool is_done = true;
  for (int i = 3; is_done && i < argc; i++)
    is_done = !xs_parse_file(parser, argv[i]) && (!visits || xs_visit(xs_root(parser), print_event, NULL));
  xs_parser_free(parser);
  xs_schema_free(schema);
  return !is_done;
}
