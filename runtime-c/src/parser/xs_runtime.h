/* All that generated code uses. SPDX-License-Identifier: MIT-0 */
#ifndef XS_RUNTIME_H
#define XS_RUNTIME_H

#include "xs_builtins.h"
#include "xs_direct.h"
#include "xs_program.h"

#endif
