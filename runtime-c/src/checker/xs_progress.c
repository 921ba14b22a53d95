/* Reads a stream, and shows on a terminal how far it is. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include "xs_check.h"
#include "xs_clock.h"
#include "xs_input.h"

/* A smaller file is done too soon to show anything, and is faster to read by its path. */
enum { LONG_FILE = 256 * 1024 * 1024 };

static const double INTERVAL = 0.25;

#ifdef XS_POSIX

bool xs_wants_progress(const char *path) {
  struct stat status;
  return isatty(STDERR_FILENO) && !stat(path, &status) && (!S_ISREG(status.st_mode) || status.st_size >= LONG_FILE);
}

xs_progress xs_progress_of(const xs_parser *parser, FILE *stream) {
  struct stat status;
  bool sized = !fstat(fileno(stream), &status) && S_ISREG(status.st_mode);
  return (xs_progress){parser, stream, isatty(STDERR_FILENO), .total = sized ? (uint64_t)status.st_size : 0,
                       .shown_at = xs_clock_seconds()};
}

#else

bool xs_wants_progress(const char *path) {
  (void)path;
  return false;
}

xs_progress xs_progress_of(const xs_parser *parser, FILE *stream) {
  return (xs_progress){.parser = parser, .stream = stream};
}

#endif

static void show(xs_progress *progress) {
  double done = (double)progress->done;
  fprintf(stderr, "\r%.0f MB", done / 1e6);
  if (progress->total)
    fprintf(stderr, " of %.0f MB, %.0f%%", (double)progress->total / 1e6, 100 * done / (double)progress->total);
  progress->shown = true;
  progress->shown_at = xs_clock_seconds();
}

ptrdiff_t xs_read_with_progress(void *source, void *buffer, size_t size) {
  xs_progress *progress = source;
  ptrdiff_t count = xs_read_stream(progress->parser, progress->stream, buffer, size);
  if (count <= 0) return count;
  progress->done += (uint64_t)count;
  if (progress->visible && xs_clock_seconds() - progress->shown_at > INTERVAL) show(progress);
  return count;
}

void xs_hide_progress(xs_progress *progress) {
  if (progress->shown) fputs("\r\033[K", stderr);
  progress->shown = false;
}
