/* Gives errors their place and their path, and decides whether the parse goes on. SPDX-License-Identifier: MIT-0 */
#ifndef XS_REPORT_H
#define XS_REPORT_H

#include "xs_validator.h"

/* The position of a byte of the current step, or of the start of the open leaf's value. */
xs_position xs_locate(xs_validator *validator, const char *at);
xs_position xs_locate_value(xs_validator *validator);

/* Counts the lines up to `to`, before the bytes there are let go. */
void xs_count_lines(xs_validator *validator, const char *to);

/* Starts the validity error that xs_error_add writes. With a NULL `at` it lies at the open leaf's value. */
xs_error *xs_begin_invalid(xs_validator *validator, const char *rule, const char *at, const char *source);

/* Reports that error, and returns whether to go on. */
bool xs_recover(xs_validator *validator);

/* All three in one. */
bool xs_invalid(xs_validator *validator, const char *rule, const char *at, const char *source, const char *format, ...);

/* Completes and reports the error that has ended the parse. */
void xs_report_last(xs_validator *validator);

/* Readies the error that xs_stop then gives in the place of its own. */
void xs_prepare_rejection(xs_validator *validator, const char *message);

/* Records that a callback returned false, and returns false. */
bool xs_stop(xs_validator *validator);

/* Tells `on_skip` of a child or an attribute of the innermost element. Returns whether to go on. */
bool xs_skip_unknown(xs_validator *validator, const xs_name *name, bool is_attribute, const char *at);

#endif
