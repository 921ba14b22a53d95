/* The state of loading one image, and the parts of the loader. SPDX-License-Identifier: MIT-0

   docs/images.md has the format. The runtime trusts its tables, so each part refuses what would break an assumption
   of the runtime, and no offset, size or hint comes from the image. A refusal leaves by longjmp; all memory is in two
   arenas, so nothing is left behind. */
#ifndef XS_LOADER_H
#define XS_LOADER_H

#include <setjmp.h>

#include "xs_arena.h"
#include "xs_builtins.h"
#include "xs_chars.h"
#include "xs_program.h"
#include "xscream_image.h"

/* The size and the alignment of a C type. */
typedef struct xs_extent {
  uint32_t size, alignment;
} xs_extent;

#define XS_EXTENT_OF(c_type) ((xs_extent){sizeof(c_type), _Alignof(c_type)})

/* What only the loader needs to know of a type. */
typedef struct xs_loaded_type {
  const xs_type *type;
  xs_type *own; /* the same; NULL for a built-in one */
  struct xs_loaded_type *base;
  xs_extent extent;
  bool has_named_descendant;
  bool shares_struct;           /* with its base */
  struct xs_field_plan *fields; /* that its struct adds to its base's */
  uint32_t field_count;
} xs_loaded_type;

/* What an xs_id stands for. */
typedef struct xs_loaded_name {
  xs_name name;
  uint32_t ns;
} xs_loaded_name;

typedef struct xs_loader {
  const unsigned char *start, *p, *end;
  xs_arena *arena;  /* the schema's */
  xs_arena scratch; /* freed after loading */
  uint64_t steps_left;
  jmp_buf refusal;
  xs_load_error *error;

  xs_schema *schema;
  xs_string *texts;
  xs_pattern *patterns;
  xs_loaded_name *declarations; /* those of elements, then those of attributes */
  xs_loaded_type *types;        /* xs:anyType, the simple types, then the complex ones */
  uint32_t text_count, pattern_count, declaration_count, element_declaration_count;
  uint32_t type_count, first_complex;
  uint32_t *key_widths; /* how many fields each key has */
  uint32_t key_count;
  xs_test *tests;
  uint32_t test_count;
  uint64_t test_part_count;
} xs_loader;

/* xs_loader.c: the words of the format */

_Noreturn void xs_refuse_image(xs_loader *loader, xs_code code, const char *fault);

/* `fault` says what is wrong if the condition does not hold. */
XS_INLINE void xs_demand(xs_loader *loader, bool condition, const char *fault) {
  if (XS_UNLIKELY(!condition)) xs_refuse_image(loader, XS_MALFORMED, fault);
}

/* Counts work that the image's size alone does not bound. */
void xs_spend(xs_loader *loader, uint64_t steps);

/* Cleared arrays; NULL for none. */
void *xs_load_array(xs_loader *loader, xs_arena *arena, size_t count, size_t item_size);
#define XS_TABLE(loader, count, c_type) ((c_type *)xs_load_array(loader, (loader)->arena, count, sizeof(c_type)))
#define XS_SCRATCH(loader, count, c_type) ((c_type *)xs_load_array(loader, &(loader)->scratch, count, sizeof(c_type)))

uint64_t xs_load_unsigned(xs_loader *loader);
uint32_t xs_load_below(xs_loader *loader, uint64_t limit);
uint32_t xs_load_count(xs_loader *loader); /* of things that each take a byte at least */
xs_bounds xs_load_bounds(xs_loader *loader);
void xs_load_texts(xs_loader *loader);
xs_string xs_load_text(xs_loader *loader);          /* terminated, and padded as by XS_PADDED */
xs_string xs_load_optional_text(xs_loader *loader); /* or absent */
xs_loaded_name xs_load_name(xs_loader *loader);
xs_loaded_type *xs_load_type_below(xs_loader *loader, uint32_t limit);
xs_loaded_type *xs_load_simple_type(xs_loader *loader);

XS_INLINE xs_id xs_id_of_declaration(uint32_t index) { return XS_ID_ANY + 1 + index; }

/* The order of the tables that the runtime searches by name. */
XS_INLINE int xs_name_order(uint32_t ns, xs_string local, uint32_t other_ns, xs_string other_local) {
  if (ns != other_ns) return ns < other_ns ? -1 : 1;
  return xs_table_order(local, other_local);
}

/* The sections, in the image's order */

void xs_load_patterns(xs_loader *loader);
void xs_load_tests(xs_loader *loader);
void xs_load_declarations(xs_loader *loader);
void xs_load_types(xs_loader *loader);
void xs_load_elements(xs_loader *loader);
void xs_load_structs(xs_loader *loader);
void xs_load_contents(xs_loader *loader);
void xs_load_global_attributes(xs_loader *loader);

/* Their parts */

/* The row has its base. */
void xs_load_simple(xs_loader *loader, xs_loaded_type *loaded);
xs_extent xs_extent_of_value(const xs_simple *type); /* that is no union */
void xs_load_constant(xs_loader *loader, const xs_simple *type, xs_value *value);
void xs_load_slots(xs_loader *loader, const xs_loaded_type *loaded);
void xs_load_attributes(xs_loader *loader, xs_type *type);
const xs_loaded_name *xs_load_attribute_declaration(xs_loader *loader, xs_id *id);
const xs_wildcard *xs_load_wildcard(xs_loader *loader);
void xs_load_identities(xs_loader *loader, xs_element *element);
void xs_load_model(xs_loader *loader, xs_type *type);
xs_name_test xs_load_name_test(xs_loader *loader);

typedef enum xs_test_role { XS_AS_ASSERTIONS, XS_AS_FACETS, XS_AS_ALTERNATIVES } xs_test_role;
const xs_test *xs_load_test_list(xs_loader *loader, xs_test_role role);

/* xs_load_structs.c: adds a member to a struct so far, and gives its offset; and adds the padding at the end. */
uint32_t xs_place_member(xs_loader *loader, xs_extent *whole, xs_extent member);
xs_extent xs_padded(xs_loader *loader, xs_extent whole);
xs_extent xs_widest(xs_extent a, xs_extent b);

/* What the compiler's `plan` decides for generated tables. The tests hold both to the same results. */
void xs_choose_shortcut(xs_simple *type);
void xs_add_hints(xs_loader *loader);

#endif
