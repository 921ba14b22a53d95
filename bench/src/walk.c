#include "walk.h"

#include "xs_runtime.h"

void walk_structs(const xs_parser *parser, walk_visitor *visit, void *user) {
  xs_heap heap = {0};
  xs_walk walk = xs_walk_from(xs_root(parser), NULL, &heap);
  for (xs_part part; xs_walk_next(&walk, &part);) {
    bool is_leaf = part.kind == XS_PART_LEAF;
    if (part.kind == XS_PART_START || is_leaf) visit(user, WALK_START, part.name, NULL);
    if (part.kind == XS_PART_ATTRIBUTE) visit(user, WALK_ATTRIBUTE, part.name, &part.content.value);
    if (part.kind == XS_PART_VALUE || (is_leaf && !part.is_nil))
      visit(user, WALK_VALUE, part.name, &part.content.value);
    if (part.kind == XS_PART_END || is_leaf) visit(user, WALK_END, part.name, NULL);
  }
  xs_walk_free(&walk);
}
