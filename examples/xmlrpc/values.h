/* Reading and making the values of XML-RPC. */
#ifndef VALUES_H
#define VALUES_H

#include "rpc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The value's typed child, without the white space around it. Bare text comes as a string. */
rpc_Value_Item value_item(const rpc_Value *value);

/* False if it is no <int> or <i4>. */
bool value_to_int(const rpc_Value *value, int32_t *number);

/* Borrows the item. */
rpc_Value value_of(rpc_Value_Item *item);

/* Integers, which travel as a standard <array> or as the extension <packed:ints>. */
typedef struct vector {
  const int32_t *items;
  size_t count;
  bool packed;
} vector;

/* Memory for one vector that is read and one that is made, kept for the next. It starts as zero. */
typedef struct vector_room {
  int32_t *numbers;
  rpc_Value *values;
  rpc_Value_Item *items;
  size_t number_count, value_count;
  rpc_Value_Item whole;
  rpc_Array array;
  rpc_Packed packed;
} vector_room;

/* Neither copies a packed vector. Both return false without memory, and the first if the value is no vector. */
bool value_to_vector(const rpc_Value *value, vector_room *room, vector *numbers);
bool value_of_vector(vector numbers, vector_room *room, rpc_Value *value);

void vector_room_free(vector_room *room);

#ifdef __cplusplus
}
#endif
#endif
