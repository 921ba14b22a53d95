#include "csv.h"

#include <string.h>

/* Reads up to the line end that stands outside quotes, and returns whether any character came before the file's end. */
static bool read_row(FILE *file, csv_row *row) {
  bool in_quotes = false, fits = true;
  size_t size = 0;
  int last = EOF;
  row->line = ++row->next_line;
  row->count = 1;
  row->cells[0] = (xs_string){row->text, 0};
  for (int c = getc(file); c != EOF; last = c, c = getc(file)) {
    if (c == '\n' && !in_quotes) {
      last = c;
      break;
    }
    row->next_line += c == '\n';
    in_quotes ^= c == '"';
    if (c == '\r' || (c == '"' && !(in_quotes && last == '"'))) continue; /* two quotes stand for one */
    fits &= size < CSV_ROW_SIZE && row->count < CSV_MOST_CELLS;
    if (!fits) continue;
    if (c == ',' && !in_quotes) {
      row->cells[row->count++] = (xs_string){row->text + size, 0};
    } else {
      row->text[size++] = c;
      row->cells[row->count - 1].size++;
    }
    if (row->line == 1 && size == 3 && !memcmp(row->text, "\xEF\xBB\xBF", size)) row->cells[0].size = size = 0;
  }
  if (!fits || in_quotes) row->count = 0;
  return last != EOF;
}

bool csv_read(FILE *file, csv_row *row) {
  while (read_row(file, row))
    if (row->count != 1 || row->cells[0].size) return true;
  return false;
}
