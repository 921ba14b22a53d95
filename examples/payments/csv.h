/* Reads CSV as spreadsheets save it: with quotes, either line end, and perhaps a byte order mark. */
#ifndef CSV_H
#define CSV_H

#include <stdio.h>

#include "xscream_value.h"

enum { CSV_MOST_CELLS = 16, CSV_ROW_SIZE = 4096 };

/* All zero is the state before the first row. */
typedef struct csv_row {
  unsigned long line, next_line; /* where it starts, from 1 */
  size_t count;                  /* of cells; 0 if it is too long, or a quote is never closed */
  xs_string cells[CSV_MOST_CELLS];
  char text[CSV_ROW_SIZE];
} csv_row;

/* Skips blank lines, and is false at the end. */
bool csv_read(FILE *file, csv_row *row);

#endif
