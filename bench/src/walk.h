/* Visits the structs of any schema. The runtime's walker is private and only C can include it. */
#ifndef BENCH_WALK_H
#define BENCH_WALK_H

#include "xscream.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum walk_step { WALK_START, WALK_ATTRIBUTE, WALK_VALUE, WALK_END } walk_step;

typedef void walk_visitor(void *user, walk_step step, const xs_name *name, const xs_value *value);

void walk_structs(const xs_parser *parser, walk_visitor *visit, void *user);

#ifdef __cplusplus
}
#endif
#endif
