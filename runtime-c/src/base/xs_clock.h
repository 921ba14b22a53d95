/* A clock, for statistics and as a source of chance. SPDX-License-Identifier: MIT-0 */
#ifndef XS_CLOCK_H
#define XS_CLOCK_H

/* Only differences mean something. Always 0 where the platform has no clock. */
double xs_clock_seconds(void);

#endif
