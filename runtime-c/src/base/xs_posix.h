/* Asks the C library for POSIX, where it has that. Include it before all else. SPDX-License-Identifier: MIT-0 */
#ifndef XS_POSIX_H
#define XS_POSIX_H

#if defined(__unix__) || defined(__APPLE__)
#define XS_POSIX 1
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#endif
