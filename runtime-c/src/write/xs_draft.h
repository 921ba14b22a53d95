/* A file that is written beside its target, and then takes its place. SPDX-License-Identifier: MIT-0

   Each function sets errno when it fails. */
#ifndef XS_DRAFT_H
#define XS_DRAFT_H

#include <stdbool.h>
#include <stdio.h>

enum { XS_PATH_ROOM = 4096 };

/* Finds what a path stands for. Either that can be replaced, and `target` gets its path. Or it cannot, as a device, a
   pipe or an open descriptor, and `*stream` is set to write to it. */
bool xs_find_target(const char *path, char target[XS_PATH_ROOM], FILE **stream);

/* Creates a file that must not exist yet. It has the target's owner and permissions as far as this process can give
   them, and at no time lets anyone read it who cannot read the target. */
FILE *xs_create_draft(const char *draft, const char *target);

bool xs_sync_draft(FILE *stream);
bool xs_install_draft(const char *draft, const char *target);
void xs_remove_draft(const char *draft);

/* The size of the path's directory, with its last separator. */
size_t xs_directory_size(const char *path);

#endif
