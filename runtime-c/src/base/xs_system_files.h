/* Where systems differ in their paths and streams. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SYSTEM_FILES_H
#define XS_SYSTEM_FILES_H

#include <stddef.h>
#include <stdio.h>

/* As fopen with "rb". On Windows the path is UTF-8, or else in the program's code page. */
FILE *xs_open_to_read(const char *path);

/* Keeps the C library from changing the stream's bytes, as that of Windows does by default. */
void xs_use_binary_mode(FILE *stream);

/* How many bytes can surely be read without waiting for a peer, up to `most`. */
size_t xs_ready_size(FILE *stream, size_t most);

#ifdef _WIN32
/* The caller frees the result, which is NULL without memory. */
wchar_t *xs_wide_path(const char *path);

/* Replaces the arguments of main by their UTF-8, which is never freed. */
void xs_use_utf8_arguments(int argc, char **argv);
#endif

#endif
