/* Refuses to work for a schema that needs what XS_FEATURES has left out. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NEEDS_H
#define XS_NEEDS_H

#include "xs_tables.h"

/* After this has passed, no document can reach a missing part by way of the schema. */
bool xs_check_needs(const xs_schema *schema, xs_error *error);

#endif
