/* Matches the paths of identity constraints against the open elements. SPDX-License-Identifier: MIT-0 */
#ifndef XS_XPATH_H
#define XS_XPATH_H

#include "xs_parser.h"

/* Each is about the innermost element, with the path starting from its ancestor (or itself) at depth `from`. */
bool xs_xpath_selects(const xs_parser *parser, const xs_xpath *xpath, uint32_t from);
bool xs_xpath_selects_attribute(const xs_parser *parser, const xs_xpath *xpath, uint32_t from, uint32_t ns,
                                xs_string local);
bool xs_xpath_reaches_below(const xs_parser *parser, const xs_xpath *xpath, uint32_t from);

#endif
