/* Finds the name that a document's author probably meant. SPDX-License-Identifier: MIT-0 */
#include "xs_near_name.h"

enum { LONGEST_NAME = 64, MOST_EDITS = 3 };

static int folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
static bool alike(char a, char b) { return folded(a) == folded(b); }
static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Counts insertions, deletions, replacements and swaps of neighbours, in bytes. */
static size_t distance(xs_string a, xs_string b) {
  unsigned char rows[3][LONGEST_NAME + 1] = {{0}};
  for (size_t j = 0; j <= b.size; j++) rows[0][j] = (unsigned char)j;
  for (size_t i = 1; i <= a.size; i++) {
    unsigned char *row = rows[i % 3];
    const unsigned char *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    row[0] = (unsigned char)i;
    for (size_t j = 1; j <= b.size; j++) {
      size_t best = least(least(above[j], row[j - 1]) + 1, (size_t)above[j - 1] + !alike(a.data[i - 1], b.data[j - 1]));
      if (i > 1 && j > 1 && alike(a.data[i - 1], b.data[j - 2]) && alike(a.data[i - 2], b.data[j - 1]))
        best = least(best, (size_t)two_above[j - 2] + 1);
      row[j] = (unsigned char)best;
    }
  }
  return rows[a.size % 3][b.size];
}

void xs_weigh_name(xs_near_name *near, xs_string found, xs_string candidate) {
  size_t allowed = least(found.size / 3, MOST_EDITS);
  if (found.size > LONGEST_NAME || candidate.size > LONGEST_NAME || !xs_string_compare(found, candidate)) return;
  if (found.size > candidate.size + allowed || candidate.size > found.size + allowed) return;
  size_t edits = distance(found, candidate);
  if (edits <= allowed && (!near->name.data || edits < near->distance)) *near = (xs_near_name){candidate, edits};
}

void xs_add_near_name(xs_error *error, const xs_near_name *near) {
  if (near->name.data) xs_error_add(error, "; did you mean %S?", near->name);
}
