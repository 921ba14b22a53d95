/* What a field cannot say of itself, kept beside the structs so that they stay small. SPDX-License-Identifier: MIT-0 */
#include "xs_notes.h"

bool xs_add_note(xs_parser *parser, xs_note note) {
  xs_note *place = xs_buffer_push(&parser->heap, &parser->notes.list, sizeof *place);
  if (place) *place = note;
  return place || xs_out_of_memory(parser);
}

static void forget_index(xs_parser *parser, size_t first) {
  parser->notes.first = first;
  xs_map_clear(&parser->heap, &parser->notes.index);
  xs_map_clear(&parser->heap, &parser->notes.ids);
}

void xs_forget_notes(xs_parser *parser, size_t first) {
  if (first == xs_note_count(parser)) return;
  parser->notes.list.size = first * sizeof(xs_note);
  forget_index(parser, SIZE_MAX);
  for (xs_frame *frame = parser->document; frame; frame = frame->child)
    if (frame->gather.first_note > first) frame->gather.first_note = first;
}

void xs_move_notes(xs_parser *parser, size_t first, uintptr_t from, size_t size, const void *to) {
  for (size_t i = first; i < xs_note_count(parser); i++) {
    xs_note *note = &XS_ITEMS(xs_note, parser->notes.list)[i];
    if (note->field - from >= size) continue;
    const char *moved = (const char *)to + (note->field - from);
    if ((uintptr_t)note->actual.private_data == note->field) note->actual.private_data = moved;
    note->field = (uintptr_t)moved;
  }
}

bool xs_index_notes(xs_parser *parser, size_t first) {
  forget_index(parser, first);
  for (size_t i = first; i < xs_note_count(parser); i++) {
    const xs_note *note = &XS_ITEMS(xs_note, parser->notes.list)[i];
    if (note->kind == XS_NOTE_ID) continue;
    uintptr_t key[] = {note->field, (uintptr_t)note->id * 2 + note->kind};
    size_t *index =
        xs_map_add(&parser->heap, &parser->notes.index, (xs_string){(const char *)key, sizeof key}, sizeof *index);
    if (!index) return xs_out_of_memory(parser);
    *index = i;
  }
  return true;
}

const xs_note *xs_find_note(const xs_parser *parser, const void *field, xs_id id, xs_note_kind kind) {
  if (!parser || !parser->notes.index.count) return NULL;
  uintptr_t key[] = {(uintptr_t)field, (uintptr_t)id * 2 + kind};
  const size_t *index = xs_map_find(&parser->heap, &parser->notes.index, (xs_string){(const char *)key, sizeof key});
  return index ? &XS_ITEMS(const xs_note, parser->notes.list)[*index] : NULL;
}

xs_any xs_actual(const xs_parser *parser, const void *field, xs_id id) {
  const xs_note *note = xs_find_note(parser, field, id, XS_NOTE_FIELD);
  return note ? note->actual : (xs_any){0};
}

bool xs_is_missing(const xs_parser *parser, const void *field, xs_id id) {
  const xs_note *note = xs_find_note(parser, field, id, XS_NOTE_FIELD);
  return note && note->missing;
}

static bool index_ids(xs_parser *parser) {
  for (size_t i = parser->notes.first; i < xs_note_count(parser); i++) {
    const xs_note *note = &XS_ITEMS(xs_note, parser->notes.list)[i];
    if (note->kind != XS_NOTE_ID) continue;
    size_t *index = xs_map_add(&parser->heap, &parser->notes.ids, note->key, sizeof *index);
    if (!index) {
      xs_map_clear(&parser->heap, &parser->notes.ids);
      return false;
    }
    *index = i;
  }
  return true;
}

xs_any xs_find_id(const xs_parser *parser, xs_string id) {
  if (!parser || !id.size || parser->error.code) return (xs_any){0};
  if (*id.data == '#') id = xs_span(id.data + 1, xs_end(id));
  const xs_note *notes = XS_ITEMS(const xs_note, parser->notes.list);
  if (parser->notes.ids.count || index_ids((xs_parser *)parser)) { /* the index is only a cache */
    const size_t *index = xs_map_find(&parser->heap, &parser->notes.ids, id);
    return index ? notes[*index].actual : (xs_any){0};
  }
  /* Without memory for it, the answer is slow but still right. */
  for (size_t i = parser->notes.first; i < xs_note_count(parser); i++)
    if (notes[i].kind == XS_NOTE_ID && xs_same(notes[i].key, id)) return notes[i].actual;
  return (xs_any){0};
}
