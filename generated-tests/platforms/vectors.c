/* Starts a program that uses newlib on qemu's mps2-an385. */
#include <stdint.h>
#include <stdlib.h>

void _start(void);

__attribute__((section(".vectors"), used)) static const struct {
  uintptr_t stack;
  void (*reset)(void), (*faults[5])(void);
} vectors = {0x20400000, _start, {abort, abort, abort, abort, abort}};
