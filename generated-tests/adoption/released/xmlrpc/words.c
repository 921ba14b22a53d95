#include "words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "values.h"

enum { DEEPEST = 64 };

struct block {
  struct block *next;
  max_align_t data[];
};

static void *allocate(words *in, size_t size) {
  struct block *block = calloc(1, sizeof *block + size);
  if (!block) abort();
  block->next = in->blocks;
  in->blocks = block;
  return block->data;
}

/* Room for as many items as there are words left. */
static void *allocate_items(words *in, size_t item_size) {
  size_t count = 0;
  while (in->next[count]) count++;
  return allocate(in, count * item_size);
}

static bool take(words *in, const char *word) {
  bool found = *in->next && !strcmp(*in->next, word);
  in->next += found;
  return found;
}

static bool read_integer(const char *text, int64_t *number) {
  char *end = NULL;
  errno = 0;
  *number = strtoll(text, &end, 10);
  return end != text && !*end && !errno;
}

static bool read_int(const char *text, int32_t *number) {
  int64_t wide = 0;
  if (!read_integer(text, &wide) || wide < INT32_MIN || wide > INT32_MAX) return false;
  *number = (int32_t)wide;
  return true;
}

static bool read_double(const char *text, double *number) {
  char *end = NULL;
  *number = strtod(text, &end);
  return end != text && !*end;
}

/* Whether a time or a string is legal is left to the writer. */
static bool read_scalar(const char *word, rpc_Value_Item *item) {
  if (!word || !word[0] || word[1] != ':') return false;
  const char *text = word + 2;
  switch (word[0]) {
    case 'i': item->id = rpc_id_Value_int; return read_int(text, &item->int_);
    case 'l': item->id = rpc_id_Value_i8; return read_integer(text, &item->i8);
    case 'd': item->id = rpc_id_Value_double; return read_double(text, &item->double_);
    case 's': *item = (rpc_Value_Item){rpc_id_Value_string, .string = xs_str(text)}; return true;
    case 't': *item = (rpc_Value_Item){rpc_id_Value_dateTime_iso8601, .date_time_iso8601 = xs_str(text)}; return true;
    case 'b': *item = (rpc_Value_Item){rpc_id_Value_base64, .base64 = {(const void *)text, strlen(text)}}; return true;
    default: return false;
  }
}

static bool read_value(words *in, rpc_Value *value, int depth);

static bool read_array(words *in, rpc_Data *data, int depth) {
  data->value.items = allocate_items(in, sizeof(rpc_Value));
  while (!take(in, "]"))
    if (!*in->next || !read_value(in, &data->value.items[data->value.count++], depth)) return false;
  return true;
}

static bool read_struct(words *in, rpc_Struct *fields, int depth) {
  fields->member.items = allocate_items(in, sizeof(rpc_Member));
  while (!take(in, "}")) {
    if (!*in->next) return false;
    rpc_Member *member = &fields->member.items[fields->member.count++];
    member->name = xs_str(*in->next++);
    if (!read_value(in, &member->value, depth)) return false;
  }
  return true;
}

static bool read_packed(words *in, rpc_Packed *packed) {
  packed->i.items = allocate_items(in, sizeof(int32_t));
  while (!take(in, "]"))
    if (!*in->next || !read_int(*in->next++, &packed->i.items[packed->i.count++])) return false;
  return true;
}

static bool read_value(words *in, rpc_Value *value, int depth) {
  rpc_Value_Item *item = allocate(in, sizeof *item);
  *value = value_of(item);
  if (take(in, "[")) {
    *item = (rpc_Value_Item){rpc_id_Value_array, .array = allocate(in, sizeof(rpc_Array))};
    return depth < DEEPEST && read_array(in, &item->array->data, depth + 1);
  }
  if (take(in, "{")) {
    *item = (rpc_Value_Item){rpc_id_Value_struct, .struct_ = allocate(in, sizeof(rpc_Struct))};
    return depth < DEEPEST && read_struct(in, item->struct_, depth + 1);
  }
  if (take(in, "packed[")) {
    *item = (rpc_Value_Item){rpc_id_ints, .ints = allocate(in, sizeof(rpc_Packed))};
    return read_packed(in, item->ints);
  }
  if (take(in, "nil"))
    *item = (rpc_Value_Item){rpc_id_Value_nil, .nil = allocate(in, sizeof(rpc_Nil))};
  else if (take(in, "true"))
    *item = (rpc_Value_Item){rpc_id_Value_boolean, .boolean = 1};
  else if (take(in, "false"))
    *item = (rpc_Value_Item){rpc_id_Value_boolean, .boolean = 0};
  else
    return read_scalar(*in->next++, item);
  return true;
}

bool words_to_params(words *in, rpc_Params *params) {
  *params = (rpc_Params){.param.items = allocate_items(in, sizeof(rpc_Param))};
  while (*in->next)
    if (!read_value(in, &params->param.items[params->param.count++].value, 0)) return false;
  return true;
}

void words_free(words *in) {
  for (struct block *block; (block = in->blocks); free(block)) in->blocks = block->next;
}
