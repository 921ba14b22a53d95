#include "walk.h"

#include "xs_store.h"
#include "xs_walk.h"

static xs_value load(xs_datum datum) {
  xs_array items;
  return datum.value ? *datum.value : xs_load(&datum.type, datum.place, &items);
}

void walk_structs(const xs_parser *parser, walk_visitor *visit, void *user) {
  xs_heap heap = {0};
  xs_walk walk = xs_walk_from(xs_root(parser), parser, &heap);
  for (xs_part part; xs_walk_next(&walk, &part);) {
    if (part.kind == XS_PART_START || part.kind == XS_PART_END) {
      visit(user, part.kind == XS_PART_START ? WALK_START : WALK_END, part.name, NULL);
    } else if (part.kind != XS_PART_TEXT) {
      xs_value value = load(part.datum);
      visit(user, part.kind == XS_PART_VALUE ? WALK_VALUE : WALK_ATTRIBUTE, part.name, &value);
    }
  }
  xs_walk_free(&walk);
}
