/* The share of the machine that a container of Linux may use. SPDX-License-Identifier: MIT-0 */
#ifndef XS_QUOTA_H
#define XS_QUOTA_H

/* As many of the cores as the process's control groups let it keep busy. The arguments are the file that lists those
   groups, and the directory of all groups. */
unsigned xs_within_quota(unsigned cores, const char *list, const char *hierarchy);

#endif
