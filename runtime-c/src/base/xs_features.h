/* The parts that a small device can leave out. SPDX-License-Identifier: MIT-0

   XS_FEATURES lists those to keep: -DXS_FEATURES=0, or -DXS_FEATURES='XS_WITH_KEYS|XS_WITH_DTD'. The linker then drops
   the others. Nothing is ever left unchecked: a document or a schema that needs a missing part is refused. */
#ifndef XS_FEATURES_H
#define XS_FEATURES_H

enum {
  /* These change no verdict. */
  XS_WITH_FAST_PATHS = 1 << 0,
  XS_WITH_LONG_VALUES = 1 << 1,  /* without it, max_held_value has no effect */
  XS_WITH_EXPLANATIONS = 1 << 2, /* without it, a validity error has its rule and its place, and little text */

  /* A document may need these. */
  XS_WITH_DTD = 1 << 3,
  XS_WITH_ENCODINGS = 1 << 4, /* other than UTF-8 */
  XS_WITH_BINARY_XML = 1 << 5,

  /* A schema may need these. */
  XS_WITH_KEYS = 1 << 6,
  XS_WITH_COUNTED_GROUPS = 1 << 7,
  XS_WITH_FLOATS = 1 << 8,
  XS_WITH_DURATIONS = 1 << 9,
  XS_WITH_OCTETS = 1 << 10, /* hexBinary and base64Binary */
  XS_WITH_URIS = 1 << 11,
  XS_WITH_SPELLINGS = 1 << 12, /* unions, and patterns on other types than strings */

  /* It changes no verdict either, and has an effect only with the fast paths. */
  XS_WITH_TAG_MEMORY = 1 << 13,

  XS_WITH_PLACES = 1 << 14, /* without it, keep_places has no effect */
  XS_WITH_XSD11 = 1 << 15,  /* a schema of XSD 1.1 needs it */
  XS_WITH_ALL = (1 << 16) - 1
};

#ifndef XS_FEATURES
#define XS_FEATURES XS_WITH_ALL
#endif

#define XS_HAS(feature) (((XS_FEATURES)&XS_WITH_##feature) == XS_WITH_##feature)

/* A message, and its continuation for builds with explanations. Both are literals. */
#define XS_ADVISE(message, advice) (XS_HAS(EXPLANATIONS) ? message advice : (message))

#endif
