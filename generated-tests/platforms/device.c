/* The parser of orders.xsd as a small device would run it, on qemu's mps2-an385: no heap, no files and no start-up
   code. The document lies in memory, ended by a zero. It prints how many orders and pieces it has read, or the rule
   that is broken, and then how many bytes of stack it has used. */
#include <string.h>

#include "po.h"

enum { PRINT = 0x04, EXIT = 0x18, ENDED_WELL = 0x20026, PIECE_SIZE = 512, STACK_SIZE = 16 * 1024, UNUSED = 0xA5 };

extern const char document[]; /* the linker is told where */

static _Alignas(8) unsigned char stack[STACK_SIZE];
static char memory[16 * 1024];

static void ask_host(uintptr_t operation, uintptr_t argument) {
  __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xAB" : : "r"(operation), "r"(argument) : "r0", "r1", "memory");
}

static void print(const char *text) { ask_host(PRINT, (uintptr_t)text); }

static void print_number(size_t number) {
  char digits[sizeof "4294967295 "] = {[sizeof digits - 2] = ' '}, *first = digits + sizeof digits - 2;
  do *--first = (char)('0' + number % 10);
  while (number /= 10);
  print(first);
}

typedef struct totals {
  size_t orders, pieces;
} totals;

static bool add_up(void *user, const xs_record *record) {
  totals *sum = user;
  const po_Order *order = po_as_Order(record->element);
  sum->orders++;
  for (size_t i = 0; i < order->line.count; i++) sum->pieces += (size_t)order->line.items[i].quantity;
  return true;
}

static __attribute__((noinline)) void read_orders(void) {
  static const char *const records[] = {"order", NULL};
  totals sum = {0};
  xs_parser *parser = xs_parser_new(
      &po_schema,
      &(xs_options){
          .memory = memory, .memory_size = sizeof memory, .record_names = records, .on_record = add_up, .user = &sum});
  for (size_t done = 0, size = strlen(document); done < size; done += PIECE_SIZE)
    xs_feed(parser, document + done, size - done < PIECE_SIZE ? size - done : PIECE_SIZE);
  const xs_error *error = xs_finish(parser);
  if (error) {
    print(xs_error_rule(error));
    print(" ");
  } else {
    print_number(sum.orders);
    print_number(sum.pieces);
  }
  xs_parser_free(parser);
}

__attribute__((used)) void reset(void) {
  size_t untouched = 0;
  memset(stack, UNUSED, STACK_SIZE - 64);
  read_orders();
  while (stack[untouched] == UNUSED) untouched++;
  print_number(STACK_SIZE - untouched);
  ask_host(EXIT, ENDED_WELL);
}

__attribute__((section(".vectors"), used)) const struct {
  void *stack;
  void (*reset)(void);
} vectors = {stack + STACK_SIZE, reset};
