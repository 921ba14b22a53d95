/* One version for each kind of platform. */
#include "xs_posix.h"

#include "fence.h"

#include <stdlib.h>

#include "transcript.h"

#if defined(XS_POSIX) || defined(_WIN32)
enum { PAGE = 64 * 1024 }; /* a multiple of every platform's */

static size_t room_for(size_t size) { return (size / PAGE + 1) * PAGE; }
#endif

#if defined(XS_POSIX)

char *raise_fence(size_t size) {
  char *pages = mmap(NULL, room_for(size) + PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(pages != MAP_FAILED && !mprotect(pages, room_for(size), PROT_READ | PROT_WRITE), "pages");
  return pages + room_for(size);
}

void remove_fence(char *fence, size_t size) { munmap(fence - room_for(size), room_for(size) + PAGE); }

#elif defined(_WIN32)
#include <windows.h>

char *raise_fence(size_t size) {
  char *pages = VirtualAlloc(NULL, room_for(size) + PAGE, MEM_RESERVE, PAGE_NOACCESS);
  require(pages && VirtualAlloc(pages, room_for(size), MEM_COMMIT, PAGE_READWRITE), "pages");
  return pages + room_for(size);
}

void remove_fence(char *fence, size_t size) { VirtualFree(fence - room_for(size), 0, MEM_RELEASE); }

#else

char *raise_fence(size_t size) {
  char *room = malloc(size + 1);
  require(room, "memory");
  return room + size;
}

void remove_fence(char *fence, size_t size) { free(fence - size); }

#endif
