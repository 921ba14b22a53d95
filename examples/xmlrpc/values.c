#include "values.h"

#include <stdlib.h>

rpc_Value_Item value_item(const rpc_Value *value) {
  const rpc_Value_Item *items = value->content.items;
  for (size_t i = 0; i < value->content.count; i++)
    if (items[i].id != XS_ID_TEXT) return items[i];
  return (rpc_Value_Item){rpc_id_Value_string, .string = value->content.count ? items[0].text : xs_str("")};
}

bool value_to_int(const rpc_Value *value, int32_t *number) {
  rpc_Value_Item item = value_item(value);
  if (item.id != rpc_id_Value_int && item.id != rpc_id_Value_i4) return false;
  *number = item.id == rpc_id_Value_int ? item.int_ : item.i4;
  return true;
}

rpc_Value value_of(rpc_Value_Item *item) { return (rpc_Value){.content = {item, 1}}; }

static bool hold_numbers(vector_room *room, size_t count) {
  if (count <= room->number_count) return true;
  free(room->numbers);
  room->numbers = calloc(count, sizeof *room->numbers);
  room->number_count = room->numbers ? count : 0;
  return room->number_count;
}

static bool hold_values(vector_room *room, size_t count) {
  if (count <= room->value_count) return true;
  free(room->values);
  free(room->items);
  room->values = calloc(count, sizeof *room->values);
  room->items = calloc(count, sizeof *room->items);
  room->value_count = room->values && room->items ? count : 0;
  return room->value_count;
}

bool value_to_vector(const rpc_Value *value, vector_room *room, vector *numbers) {
  rpc_Value_Item item = value_item(value);
  if (item.id == rpc_id_ints) {
    *numbers = (vector){item.ints->i.items, item.ints->i.count, .packed = true};
    return true;
  }
  if (item.id != rpc_id_Value_array) return false;
  const rpc_Data *data = &item.array->data;
  if (!hold_numbers(room, data->value.count)) return false;
  for (size_t i = 0; i < data->value.count; i++)
    if (!value_to_int(&data->value.items[i], &room->numbers[i])) return false;
  *numbers = (vector){room->numbers, data->value.count, .packed = false};
  return true;
}

bool value_of_vector(vector numbers, vector_room *room, rpc_Value *value) {
  *value = value_of(&room->whole);
  if (numbers.packed) {
    room->packed = (rpc_Packed){.i = {(int32_t *)numbers.items, numbers.count}}; /* a writer only reads */
    room->whole = (rpc_Value_Item){rpc_id_ints, .ints = &room->packed};
    return true;
  }
  if (!hold_values(room, numbers.count)) return false;
  for (size_t i = 0; i < numbers.count; i++) {
    room->items[i] = (rpc_Value_Item){rpc_id_Value_i4, .i4 = numbers.items[i]};
    room->values[i] = value_of(&room->items[i]);
  }
  room->array = (rpc_Array){.data.value = {room->values, numbers.count}};
  room->whole = (rpc_Value_Item){rpc_id_Value_array, .array = &room->array};
  return true;
}

void vector_room_free(vector_room *room) {
  free(room->numbers);
  free(room->values);
  free(room->items);
}
