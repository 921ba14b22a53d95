/* How the validator reaches the evaluator of assertions and type alternatives, which only a schema that has some links.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_ASSERTIONS_H
#define XS_ASSERTIONS_H

#include "xs_program.h"
#include "xs_simple.h"

/* What the tests of an element and of its ancestors want of it. It follows from the parent's, the element's name and
   its type alone, and lasts until the validator's release, so a fast path may remember it. */
typedef struct xs_interest {
  uint32_t flags; /* of its frame; none if nothing is wanted */
  uint32_t thread_count;
  bool is_read;      /* by a test above it; otherwise it is kept only for what lies in it */
  bool is_outermost; /* no test above it reads anything in it */
  bool takes_value, takes_subtree, takes_prefix;
  bool tests_tag, tests_content;
  bool is_plain_leaf;        /* its name and its value are all that is wanted */
  const xs_reach *threads[]; /* which its attributes and children may match */
} xs_interest;

/* Each function that returns a bool reports errors, and says whether to go on. So a fast path calls those after its
   step's last possible miss, and before its events. All but the first two are about the innermost frame. */
typedef struct xs_evaluator {
  /* NULL without memory, and then no error is set. `outer` may be NULL. */
  const xs_interest *(*find_interest)(xs_validator *validator, const xs_interest *outer, const xs_element *element,
                                      const xs_type *type);

  /* All the calls below at once, for a child that `is_plain_leaf`, has no frame, and is not nil. Where
     this is false it has done nothing, and those will report why. */
  bool (*keep_leaf)(xs_validator *validator, const xs_element *element, const xs_type *type, uint64_t index,
                    const xs_value *value);

  /* Gives the frame the type of the first alternative that holds, if one does, and says what is `blocked` then. */
  bool (*choose_type)(xs_validator *validator, const xs_tag *tag, uint8_t *blocked);
  bool (*bequeath)(xs_validator *validator, const xs_attribute_use *use, const xs_value *value);

  /* Gives the frame its interest and its flags. The rest is for a frame that is then XS_FRAME_TESTED. */
  bool (*open)(xs_validator *validator, const xs_interest *interest, const char *at);
  bool (*keep_attribute)(xs_validator *validator, uint32_t ns, const xs_attribute *attribute, const xs_simple *type);
  bool (*end_tag)(xs_validator *validator, const char *at);
  bool (*keep_text)(xs_validator *validator, xs_string text);

  /* Also for one that XS_FRAME_BEQUEATHS. `value` is read only if the interest `takes_value`, and may be NULL. */
  bool (*close)(xs_validator *validator, const xs_value *value, const char *at);

  /* The facet. Past a limit, the first sets the error and gives XS_FAULT_MEMORY. */
  bool (*check_value)(xs_validator *validator, const xs_simple *type, const xs_value *value, xs_fault *fault);
  bool (*refuse_value)(xs_validator *validator, const xs_subject *subject, const xs_fault *fault);

  /* For a validator that has a `tree`. */
  void (*restart)(xs_validator *validator);
  void (*release)(xs_validator *validator);
} xs_evaluator;

XS_INLINE const xs_evaluator *xs_evaluator_of(const xs_validator *validator) { return validator->schema->evaluator; }

XS_INLINE bool xs_is_tested(const xs_frame *frame) { return XS_HAS(XSD11) && frame->flags & XS_FRAME_TESTED; }

/* The interest that decides about a frame's children, or NULL if no test reads any. */
XS_INLINE const xs_interest *xs_gathering_interest(const xs_frame *frame) {
  return XS_HAS(XSD11) && frame->flags & XS_FRAME_GATHERS ? frame->interest : NULL;
}

/* Whether a child needs an interest at all. */
XS_INLINE bool xs_concerns_tests(const xs_frame *parent, const xs_type *type) {
  return XS_HAS(XSD11) && (parent->flags & XS_FRAME_GATHERS || type->tests);
}

XS_INLINE bool xs_wants_attribute(const xs_interest *interest, uint32_t ns, xs_string local) {
  for (uint32_t i = 0; i < interest->thread_count; i++)
    if (interest->threads[i]->is_attribute && xs_name_passes(&interest->threads[i]->name, ns, local)) return true;
  return interest->takes_subtree;
}

/* Whether alternatives below the innermost frame would see an attribute of it, or of an ancestor. */
XS_INLINE bool xs_has_heritage(const xs_frame *frame) {
  for (; XS_HAS(XSD11) && frame; frame = frame->parent)
    if (frame->flags & XS_FRAME_BEQUEATHS) return true;
  return false;
}

#endif
