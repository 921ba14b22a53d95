/* Where --xml and --binary write. SPDX-License-Identifier: MIT-0 */
#include <errno.h>
#include <string.h>

#include "xs_check.h"
#include "xs_system_files.h"

static bool goes_to_file(const xs_check_options *options) {
  return options->binary && strcmp(options->binary, "-") != 0;
}

/* A reader at the other end of a pipe may be waiting for this very document. */
static bool print(void *stream, const void *data, size_t size) {
  return fwrite(data, 1, size, stream) == size && !fflush(stream);
}

xs_writer *xs_new_output(const xs_schema *schema, const xs_check_options *options) {
  xs_format text = options->indent ? XS_INDENTED : XS_COMPACT;
  xs_use_binary_mode(stdout);
  return xs_writer_new(
      schema, &(xs_writer_options){.format = options->binary ? XS_BINARY : text, .on_bytes = print, .user = stdout});
}

const xs_error *xs_begin_output(xs_writer *writer, const xs_check_options *options) {
  xs_write_abandon(writer);
  return goes_to_file(options) ? xs_write_to(writer, options->binary) : NULL;
}

int xs_report_output(const xs_check_options *options, const char *path, const xs_error *error) {
  xs_code code = xs_error_code(error);
  if (code == XS_STOPPED) {
    fprintf(stderr, "%s: error: cannot write the output: %s\n", path, strerror(errno));
    clearerr(stdout); /* or the last flush would report it again */
  } else if (code == XS_IO) {
    fprintf(stderr, "%s: error: %s\n", options->binary, xs_error_message(error));
  } else {
    xs_error_print(stderr, path, error);
  }
  return code == XS_STOPPED || code == XS_IO ? XS_EXIT_TROUBLE : XS_EXIT_INVALID;
}
