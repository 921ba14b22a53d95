/* The figures of --stats. SPDX-License-Identifier: MIT-0 */
#include "xs_check.h"
#include "xs_parser.h"
#include "xs_split_figures.h"
#include "xs_writer.h"

static double percent(double part, double whole) { return whole > 0 ? 100 * part / whole : 0; }

static void print_split(FILE *out, const xs_split_figures *split, double bytes, double seconds) {
  double own = bytes;
  for (unsigned i = 1; i < split->threads; i++) own -= (double)split->by_thread[i];
  for (unsigned i = 0; i < split->threads; i++)
    fprintf(out, "thread %u: %.1f%%\n", i, percent(i ? (double)split->by_thread[i] : own, bytes));
  fprintf(out, "adopted: %.1f%% of %llu speculated bytes\n", percent((double)split->adopted, (double)split->speculated),
          (unsigned long long)split->speculated);
  fprintf(out, "joining: %.2f%% of the time\n", percent(split->join_seconds, seconds));
}

void xs_print_stats(FILE *out, const xs_parser *parser, double seconds) {
  const xs_validator *validator = &parser->reader.validator;
  const xs_split_figures *split = (const void *)parser->split;
  double bytes = (double)(validator->xml.start_offset + (uint64_t)(validator->xml.p - validator->xml.start));
  fprintf(out, "throughput: %.1f MB/s\n", seconds > 0 ? bytes / seconds / 1e6 : 0);
  fprintf(out, "memory: %llu bytes\n", (unsigned long long)parser->heap.peak + (split ? split->worker_memory : 0));
  fprintf(out, "direct: %.1f%%\n", percent((double)parser->reader.direct_bytes, bytes));
  fprintf(out, "engine: %.1f%%\n", percent((double)parser->reader.engine_bytes, bytes));
  if (validator->schema->splitter) print_split(out, split ? split : &(xs_split_figures){.threads = 1}, bytes, seconds);
}

void xs_print_writer_stats(FILE *out, const xs_writer *writer) {
  fprintf(out, "written plainly: %llu bytes\n", (unsigned long long)writer->plain_bytes);
}
