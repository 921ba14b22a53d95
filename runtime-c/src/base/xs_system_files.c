/* Where systems differ in their paths and streams. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include "xs_system_files.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

wchar_t *xs_wide_path(const char *path) {
  UINT page = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0) ? CP_UTF8 : CP_ACP;
  int count = MultiByteToWideChar(page, 0, path, -1, NULL, 0);
  wchar_t *wide = calloc((size_t)count + 1, sizeof *wide);
  if (wide) MultiByteToWideChar(page, 0, path, -1, wide, count);
  return wide;
}

FILE *xs_open_to_read(const char *path) {
  wchar_t *wide = xs_wide_path(path);
  FILE *stream = wide ? _wfopen(wide, L"rb") : NULL;
  free(wide);
  return stream;
}

void xs_use_binary_mode(FILE *stream) { _setmode(_fileno(stream), _O_BINARY); }

size_t xs_ready_size(FILE *stream, size_t most) {
  HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
  DWORD ready = 0;
  if (GetFileType(handle) == FILE_TYPE_DISK) return most;
  if (!PeekNamedPipe(handle, NULL, 0, NULL, &ready, NULL)) return 0;
  return ready < most ? ready : most;
}

void xs_use_utf8_arguments(int argc, char **argv) {
  int count = 0;
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int i = 0; wide && count == argc && i < count; i++) {
    if (strpbrk(argv[i], "*?") == NULL && wcspbrk(wide[i], L"*?")) continue; /* the C library has expanded it */
    int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
    char *word = malloc((size_t)size);
    if (word && WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, word, size, NULL, NULL)) argv[i] = word;
  }
  LocalFree(wide);
}

#else

FILE *xs_open_to_read(const char *path) { return fopen(path, "rb"); }

void xs_use_binary_mode(FILE *stream) { (void)stream; }

#ifdef XS_POSIX
#include <sys/ioctl.h>

size_t xs_ready_size(FILE *stream, size_t most) {
  int ready = 0;
  struct stat status;
  if (!fstat(fileno(stream), &status) && S_ISREG(status.st_mode)) return most;
  if (ioctl(fileno(stream), FIONREAD, &ready) || ready < 0) return 0;
  return (size_t)ready < most ? (size_t)ready : most;
}
#else
size_t xs_ready_size(FILE *stream, size_t most) {
  (void)stream, (void)most;
  return 0;
}
#endif

#endif
