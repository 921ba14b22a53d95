/* The share of the machine that a container of Linux may use. SPDX-License-Identifier: MIT-0 */
#include "xs_quota.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GROUP_PATH_ROOM = 1024, SETTING_ROOM = 64 };

/* The number at this index in a group's file, or 0. "max" and -1 stand for no limit. */
static long long read_setting(const char *hierarchy, const char *group, const char *name, int index) {
  char path[2 * GROUP_PATH_ROOM], text[SETTING_ROOM], *p = text;
  long long number = 0;
  FILE *file =
      snprintf(path, sizeof path, "%s%s/%s", hierarchy, group, name) < (int)sizeof path ? fopen(path, "r") : NULL;
  if (!file) return 0;
  if (fgets(text, sizeof text, file))
    for (int i = 0; i <= index; i++) number = strtoll(p, &p, 10);
  fclose(file);
  return number;
}

static unsigned within(unsigned cores, long long quota, long long period) {
  return quota > 0 && period > 0 && (quota - 1) / period < cores ? (unsigned)((quota - 1) / period + 1) : cores;
}

/* Every group above binds too. A container often sees its own as the topmost, whatever its name is. */
static unsigned within_groups(unsigned cores, const char *hierarchy, char *group, int version) {
  for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
    *end = 0;
    cores = version == 1 ? within(cores, read_setting(hierarchy, group, "cpu.cfs_quota_us", 0),
                                  read_setting(hierarchy, group, "cpu.cfs_period_us", 0))
                         : within(cores, read_setting(hierarchy, group, "cpu.max", 0),
                                  read_setting(hierarchy, group, "cpu.max", 1));
  }
  return cores;
}

unsigned xs_within_quota(unsigned cores, const char *list, const char *hierarchy) {
  char line[GROUP_PATH_ROOM], controller[GROUP_PATH_ROOM];
  FILE *file = fopen(list, "r");
  if (!file) return cores;
  snprintf(controller, sizeof controller, "%s/cpu", hierarchy);
  while (fgets(line, sizeof line, file)) {
    char *group = strchr(line, '/');
    if (group && !strncmp(line, "0::", strlen("0::")))
      cores = within_groups(cores, hierarchy, group, 2);
    else if (group && (strstr(line, ":cpu,") || strstr(line, "cpu:")))
      cores = within_groups(cores, controller, group, 1);
  }
  fclose(file);
  return cores;
}
