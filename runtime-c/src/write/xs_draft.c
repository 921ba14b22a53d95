/* A file that is written beside its target, and then takes its place. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include "xs_draft.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "xs_system_files.h"

static bool is_separator(char c) {
#ifdef _WIN32
  if (c == '\\' || c == ':') return true;
#endif
  return c == '/';
}

size_t xs_directory_size(const char *path) {
  size_t size = strlen(path);
  while (size && !is_separator(path[size - 1])) size--;
  return size;
}

static bool put_path(char *target, size_t start, const char *path) {
  size_t size = strlen(path) + 1;
  errno = ENAMETOOLONG;
  return size <= XS_PATH_ROOM - start && memcpy(target + start, path, size);
}

#if defined(XS_POSIX)
#include <fcntl.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { MOST_LINKS = 40, NEW_FILE_MODE = 0666, ALL_MODE_BITS = 07777 };

static FILE *stream_of_descriptor(int descriptor) {
  FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
  if (!stream && descriptor >= 0) close(descriptor);
  return stream;
}

/* The descriptor of this process that a path names, or -1. To open that path would lose its position and its flags. */
static int descriptor_named(const char *path) {
  size_t size = xs_directory_size(path);
  bool is_listed = (size == strlen("/dev/fd/") && !strncmp(path, "/dev/fd/", size)) ||
                   (size == strlen("/proc/self/fd/") && !strncmp(path, "/proc/self/fd/", size));
  char *end = NULL;
  long number = strtol(path + size, &end, 10);
  return is_listed && end > path + size && !*end && number >= 0 && number <= INT_MAX ? (int)number : -1;
}

/* A link stays one, even if its file is yet to be made. */
static bool follow_links(char *target) {
  for (int links = 0; links < MOST_LINKS; links++) {
    char next[XS_PATH_ROOM + 1];
    ssize_t size = descriptor_named(target) < 0 ? readlink(target, next, XS_PATH_ROOM) : -1;
    if (size < 0) return true;
    next[size] = 0;
    if (!put_path(target, *next == '/' ? 0 : xs_directory_size(target), next)) return false;
  }
  errno = ELOOP;
  return false;
}

bool xs_find_target(const char *path, char target[XS_PATH_ROOM], FILE **stream) {
  struct stat status;
  bool exists = !stat(path, &status);
  /* The system may refuse to follow a link that we could read, as another user's in /tmp. */
  if (!exists && errno != ENOENT) return false;
  if (!put_path(target, 0, path) || !follow_links(target)) return false;
  if (descriptor_named(target) >= 0)
    *stream = stream_of_descriptor(fcntl(descriptor_named(target), F_DUPFD_CLOEXEC, 0));
  else if (exists && !S_ISREG(status.st_mode))
    *stream = stream_of_descriptor(open(path, O_WRONLY | O_CLOEXEC));
  else
    return !exists || !access(target, W_OK);
  return *stream != NULL;
}

/* With an access list, the group's bits are only its mask. A list that the draft has inherited must go. */
static bool take_access_list(int draft, const char *target) {
#ifdef __linux__
  static const char name[] = "system.posix_acl_access";
  char list[XS_PATH_ROOM];
  ssize_t size = getxattr(target, name, list, sizeof list);
  if (size >= 0) return !fsetxattr(draft, name, list, (size_t)size, 0);
  if (errno == ERANGE) return false;
  fremovexattr(draft, name);
#endif
  (void)draft, (void)target;
  return true;
}

static bool take_permissions(int draft, const char *target, const struct stat *old) {
  mode_t mode = old->st_mode & ALL_MODE_BITS;
  if (fchown(draft, old->st_uid, (gid_t)-1)) mode &= ~(mode_t)S_ISUID;
  if (fchown(draft, (uid_t)-1, old->st_gid) || !take_access_list(draft, target)) {
    /* The draft's group is other people, so it and everyone else get only what both had. */
    mode_t shared = mode & mode >> 3 & S_IRWXO;
    mode = (mode & S_IRWXU) | shared << 3 | shared;
  }
  return !fchmod(draft, mode);
}

FILE *xs_create_draft(const char *draft, const char *target) {
  struct stat old;
  bool replaces = !stat(target, &old);
  int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0 : NEW_FILE_MODE);
  if (descriptor < 0) return NULL;
  FILE *stream = stream_of_descriptor(descriptor);
  if (stream && (!replaces || take_permissions(descriptor, target, &old))) return stream;
  int cause = errno;
  if (stream) fclose(stream);
  xs_remove_draft(draft);
  errno = cause;
  return NULL;
}

bool xs_sync_draft(FILE *stream) { return !fsync(fileno(stream)) || errno == EINVAL; }

#elif defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

/* The older C library of Windows ignores the "x" of fopen. */
static FILE *open_wide(const char *path, int flags) {
  wchar_t *wide = xs_wide_path(path);
  int descriptor = wide ? _wopen(wide, _O_WRONLY | _O_BINARY | _O_NOINHERIT | flags, _S_IREAD | _S_IWRITE) : -1;
  free(wide);
  FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
  if (!stream && descriptor >= 0) _close(descriptor);
  return stream;
}

bool xs_find_target(const char *path, char target[XS_PATH_ROOM], FILE **stream) {
  *stream = open_wide(path, 0);
  if (!*stream) return errno == ENOENT && put_path(target, 0, path);
  if (GetFileType((HANDLE)_get_osfhandle(_fileno(*stream))) != FILE_TYPE_DISK) return true;
  fclose(*stream);
  *stream = NULL;
  return put_path(target, 0, path);
}

FILE *xs_create_draft(const char *draft, const char *target) {
  (void)target;
  return open_wide(draft, _O_CREAT | _O_EXCL);
}

bool xs_sync_draft(FILE *stream) { return !_commit(_fileno(stream)); }

/* ReplaceFile keeps the target's permissions, but needs it to exist. */
bool xs_install_draft(const char *draft, const char *target) {
  wchar_t *from = xs_wide_path(draft), *to = xs_wide_path(target);
  bool is_done = from && to &&
                 (ReplaceFileW(to, from, NULL, 0, NULL, NULL) ||
                  MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
  free(from);
  free(to);
  errno = EACCES;
  return is_done;
}

void xs_remove_draft(const char *draft) {
  wchar_t *wide = xs_wide_path(draft);
  if (wide) _wremove(wide);
  free(wide);
}

#else

bool xs_find_target(const char *path, char target[XS_PATH_ROOM], FILE **stream) {
  (void)stream;
  return put_path(target, 0, path);
}

FILE *xs_create_draft(const char *draft, const char *target) {
  (void)target;
  return fopen(draft, "wbx");
}

bool xs_sync_draft(FILE *stream) { return stream != NULL; }

#endif

#ifndef _WIN32
bool xs_install_draft(const char *draft, const char *target) { return !rename(draft, target); }
void xs_remove_draft(const char *draft) { remove(draft); }
#endif
