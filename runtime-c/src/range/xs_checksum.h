/* Notices that a file's bytes have changed. It is no defence against a forger. SPDX-License-Identifier: MIT-0 */
#ifndef XS_CHECKSUM_H
#define XS_CHECKSUM_H

#include "xs_chars.h"

/* Of bytes that stand at `offset` in a file. That of a whole is the sum of its parts', wherever it is cut. */
uint64_t xs_checksum(xs_string bytes, uint64_t offset);

#endif
