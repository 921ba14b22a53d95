/* quota CORES LIST HIERARCHY prints how many of the cores those control groups allow. */
#include <stdio.h>
#include <stdlib.h>

#include "xs_quota.h"

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  printf("%u\n", xs_within_quota((unsigned)strtoul(argv[1], NULL, 10), argv[2], argv[3]));
  return 0;
}
