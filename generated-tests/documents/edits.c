/* Edits parsed documents as a script on standard input says, and writes each. test_edits.py makes the scripts.
   For each it prints the document or, after "!", the rule and the path of a refusal. */
#include "../driver/allocator.h"
#include "written.h"

enum { LONGEST_LINE = 1 << 20, MOST_BLOCKS = 1024, LARGEST_ITEM = sizeof(t_Row) };

typedef struct session {
  xs_parser *parser, *other;
  xs_document *detached, *other_detached;
  xs_any root;
  t_Table *table;
  const t_Table *source;
  xs_extras stale;
  void *blocks[MOST_BLOCKS];
  size_t block_count;
  bool uses_helpers;
  allocator memory; /* of the first parser, if it uses the helpers */
  size_t failures;
} session;

/* Any of the arrays. All have the members of this one. */
typedef struct array {
  char *items;
  size_t count;
} array;

typedef struct edit {
  char verb[16], target[16];
  size_t row, index, other_row, other_index;
  int number;
} edit;

static void *new_block(session *now, const void *content, size_t size, size_t room) {
  char *block = calloc(1, room + 1);
  EXPECT(block && now->block_count < MOST_BLOCKS);
  now->blocks[now->block_count++] = block;
  return size ? memcpy(block, content, size) : block;
}

/* Where the named array of a row, or that of the rows, stands. */
static void *find_array(const t_Table *table, const char *target, size_t row_index, size_t *item_size) {
  *item_size = sizeof(t_Row);
  if (!strcmp(target, "row")) return (void *)&table->row;
  t_Row *row = &table->row.items[row_index];
#define TRY(name, member)                     \
  if (!strcmp(target, name)) {                \
    *item_size = sizeof row->member.items[0]; \
    return &row->member;                      \
  }
  TRY("zip", zip)
  TRY("cost", cost)
  TRY("bid", bid)
  TRY("any", any)
  TRY("prose", prose->content)
  return NULL;
}

static int by_falling_name(const void *a, const void *b) {
  return xs_string_compare(((const t_Row *)b)->base.name, ((const t_Row *)a)->base.name);
}

static void change_item(const char *target, char *item, int number) {
  if (!strcmp(target, "bid")) {
    t_Row_Bid_Item *bid = (t_Row_Bid_Item *)(void *)item;
    bid->is_nil = !number;
    bid->value = number;
  } else if (!strcmp(target, "prose")) {
    ((t_Prose_Item *)(void *)item)->sum = number;
  } else {
    *(int32_t *)(void *)item = number;
  }
}

/* The same edits through the helpers. Each call is made with its first allocation failing, then with its second, and so
   on until it succeeds. What a failure has changed would show in the document. */

static void fail_allocation(session *now, uint64_t number) {
  now->memory.first_failure = now->memory.last_failure = number ? now->memory.requests + number : 0;
}

#define PERSIST(now, call)                                                      \
  for (uint64_t attempt = 1;; attempt++) {                                      \
    fail_allocation(now, attempt);                                              \
    bool succeeded = call;                                                      \
    EXPECT(succeeded || (now)->memory.requests >= (now)->memory.first_failure); \
    fail_allocation(now, 0);                                                    \
    if (succeeded) break;                                                       \
    (now)->failures++;                                                          \
  }

#define EDIT_IF_NAMED(name, array)                                                \
  if (!strcmp(step->target, name))                                                \
  return !strcmp(step->verb, "delete")  ? XS_REMOVE(document, array, step->index) \
         : step->index == (array).count ? XS_APPEND(document, array) != NULL      \
                                        : XS_INSERT(document, array, step->index) != NULL

static bool resize_array(session *now, const edit *step) {
  xs_document *document = now->detached;
  EDIT_IF_NAMED("row", now->table->row);
  t_Row *row = &now->table->row.items[step->row];
  EDIT_IF_NAMED("zip", row->zip);
  EDIT_IF_NAMED("cost", row->cost);
  EDIT_IF_NAMED("bid", row->bid);
  EDIT_IF_NAMED("any", row->any);
  EDIT_IF_NAMED("prose", row->prose->content);
  return false;
}

/* Makes an item that has been taken from a document a deep copy, where it is an element by itself. */
static bool import_item(session *now, const char *target, void *item, const xs_document *from) {
  bool is_row = !strcmp(target, "row");
  if (!is_row && strcmp(target, "any") != 0) return true;
  xs_any copy = xs_document_import(now->detached, is_row ? t_any_Row(t_id_Table_row, item) : *(xs_any *)item, from);
  if (copy.name) memcpy(item, is_row ? t_as_Row(copy) : (const void *)&copy, is_row ? sizeof(t_Row) : sizeof copy);
  return copy.name != NULL;
}

static void edit_by_helpers(session *now, const edit *step) {
  bool grafts = !strcmp(step->verb, "graft"), adds = grafts || !strcmp(step->verb, "copy");
  t_Row held; /* or any smaller item */
  size_t size = 0;
  array found;
  if (adds) {
    memcpy(&found, find_array(grafts ? now->source : now->table, step->target, step->other_row, &size), sizeof found);
    memcpy(&held, found.items + step->other_index * size, size);
    PERSIST(now, import_item(now, step->target, &held, grafts ? now->other_detached : now->detached))
  }
  PERSIST(now, resize_array(now, step))
  memcpy(&found, find_array(now->table, step->target, step->row, &size), sizeof found);
  if (adds) memcpy(found.items + step->index * size, &held, size);
}

static bool changes_count(const edit *step) {
  return !strcmp(step->verb, "delete") || !strcmp(step->verb, "copy") || !strcmp(step->verb, "graft");
}

/* Copies of a row share its arrays, so those are edited in a block of their own. Rows move where they are. */
static void edit_array(session *now, const edit *step) {
  size_t size = 0;
  bool is_rows = !strcmp(step->target, "row"), grafts = !strcmp(step->verb, "graft");
  t_Row *row = is_rows ? NULL : &now->table->row.items[step->row];
  if (!strcmp(step->target, "prose")) row->prose = new_block(now, row->prose, sizeof(t_Prose), sizeof(t_Prose));
  void *place = find_array(now->table, step->target, step->row, &size);
  array own, from;
  char held[LARGEST_ITEM];
  memcpy(&own, place, sizeof own);
  if (!is_rows || grafts || !strcmp(step->verb, "copy"))
    own.items = new_block(now, own.items, own.count * size, (own.count + 1) * size);
  char *item = own.items + step->index * size;
  if (!strcmp(step->verb, "delete")) {
    memmove(item, item + size, (--own.count - step->index) * size);
  } else if (!strcmp(step->verb, "swap")) {
    memcpy(held, item, size);
    memmove(item, own.items + step->other_index * size, size);
    memcpy(own.items + step->other_index * size, held, size);
  } else if (!strcmp(step->verb, "sort")) {
    qsort(own.items, own.count, size, by_falling_name);
  } else if (!strcmp(step->verb, "change")) {
    change_item(step->target, item, step->number);
  } else {
    memcpy(&from, find_array(grafts ? now->source : now->table, step->target, step->other_row, &size), sizeof from);
    memcpy(held, from.items + step->other_index * size, size);
    memmove(item + size, item, (own.count++ - step->index) * size);
    memcpy(item, held, size);
  }
  memcpy(place, &own, sizeof own);
}

static void edit_field(session *now, const edit *step) {
  t_Row *row = &now->table->row.items[step->row];
  const char *target = step->target;
  if (!strcmp(target, "width")) row->base.width = step->number;
  if (!strcmp(target, "hidden")) row->hidden = step->number;
  if (!strcmp(target, "box")) row->box = now->source->row.items[step->other_row].box;
  if (!strcmp(target, "either")) row->either = (t_Either){.kind = t_Either_int, .int_ = step->number};
  if (!strcmp(target, "at")) {
    row->has_at = true;
    row->at = (xs_time){.hour = 1, .nanosecond = (uint32_t)step->number};
  }
  if (!strcmp(target, "price")) {
    row->has_price = step->number;
    row->price = step->number;
  }
  if (!strcmp(target, "garbage")) memset(&row->private_extras, step->number, sizeof(xs_extras));
  if (!strcmp(target, "stale")) row->private_extras = now->stale;
}

static const char *read_document(session *now, char *line) {
  EXPECT(fgets(line, LONGEST_LINE, stdin));
  return new_block(now, line, strlen(line), strlen(line));
}

static void begin(session *now, char *line, bool detaches) {
  now->table = load(now->parser, read_document(now, line));
  now->source = load(now->other, read_document(now, line));
  now->root = xs_root(now->parser);
  now->detached = detaches ? xs_detach(now->parser) : NULL;
  now->other_detached = detaches ? xs_detach(now->other) : NULL;
}

/* Binary XML is read again, and then written as text. */
static void write_and_end(session *now, xs_format format) {
  xs_writer *writer = xs_writer_new(
      &t_schema, &(xs_writer_options){.format = format, .source = now->other, .source_document = now->other_detached});
  xs_writer *as_text = xs_writer_new(&t_schema, NULL);
  const xs_error *error = xs_write(writer, now->root);
  xs_bytes bytes = xs_written(writer);
  if (now->table->row.count) now->stale = now->table->row.items->private_extras;
  if (!error && format == XS_BINARY) {
    EXPECT(!xs_parse(now->parser, bytes.data, bytes.size) && !xs_write(as_text, xs_root(now->parser)));
    bytes = xs_written(as_text);
  }
  if (error)
    printf("!%s %s %s\n", xs_error_rule(error), xs_error_path(error), xs_error_message(error));
  else
    fwrite(bytes.data, 1, bytes.size, stdout);
  xs_writer_free(writer);
  xs_writer_free(as_text);
  xs_document_free(now->detached);
  xs_document_free(now->other_detached);
  while (now->block_count) free(now->blocks[--now->block_count]);
}

static edit read_edit(char *line) {
  edit step = {0};
  int used = 0;
  EXPECT(sscanf(line, "%15s %15s%n", step.verb, step.target, &used) == 2);
  line += used;
  size_t *numbers[] = {&step.row, &step.index, &step.other_row, &step.other_index};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = strtoul(line, &line, 10);
  step.number = (int)strtol(line, NULL, 10);
  return step;
}

int main(int argc, char **argv) {
  static char line[LONGEST_LINE];
  static session now;
  xs_options options = {.threads = 2, .chunk_size = 1000};
  now.uses_helpers = argc > 1 && !strcmp(argv[1], "helpers");
  if (now.uses_helpers) options = (xs_options){.keep_places = true};
  if (now.uses_helpers) use_allocator(&options, &now.memory);
  now.parser = xs_parser_new(&t_schema, &options);
  now.other = xs_parser_new(&t_schema, NULL);
  while (fgets(line, sizeof line, stdin)) {
    edit step = read_edit(line);
    if (!strcmp(step.verb, "begin"))
      begin(&now, line, now.uses_helpers || !strcmp(step.target, "detached"));
    else if (!strcmp(step.verb, "write"))
      write_and_end(&now, strcmp(step.target, "binary") != 0 ? XS_COMPACT : XS_BINARY);
    else if (!strcmp(step.verb, "set"))
      edit_field(&now, &step);
    else if (now.uses_helpers && changes_count(&step))
      edit_by_helpers(&now, &step);
    else
      edit_array(&now, &step);
  }
  xs_parser_free(now.parser);
  xs_parser_free(now.other);
  EXPECT(!now.uses_helpers || (now.failures > 0 && now.memory.live == 0));
}
