/* Runs the loader's fuzz target on seeded changes to images, and prints how many of those were loaded.

   usage: mutate COUNT (IMAGE DOCUMENT)... */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../../runtime-c/fuzz/image.h"

enum { HEADER_SIZE = 20, LARGEST_FILE = 1 << 16, MOST_CHANGES = 3 };

static size_t draw(size_t bound) {
  static uint64_t state = 1;
  state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (size_t)(state >> 33) % bound;
}

static size_t read_file(const char *path, long start, uint8_t *bytes) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, start, SEEK_SET)) exit(2);
  size_t size = fread(bytes, 1, LARGEST_FILE, file);
  fclose(file);
  return size;
}

/* Most numbers of an image are small, so a small change is the likeliest to be taken. Texts come first, and are spared
   more often than not. */
static void change(uint8_t *body, size_t size) {
  uint8_t *byte = &body[size - 1 - draw(1 + draw(size))];
  switch (draw(4)) {
    case 0: *byte = (uint8_t)(*byte + 1); break;
    case 1: *byte = (uint8_t)(*byte - 1); break;
    case 2: *byte = (uint8_t)(*byte ^ 1U << draw(8)); break;
    default: *byte = (uint8_t)draw(8);
  }
}

int main(int argc, char **argv) {
  static uint8_t original[2 * LARGEST_FILE + 2], input[sizeof original];
  unsigned long count = argc > 1 ? strtoul(argv[1], NULL, 10) : 0, loaded = 0;
  for (int i = 2; i + 1 < argc; i += 2) {
    size_t body_size = read_file(argv[i], HEADER_SIZE, original + 1);
    original[1 + body_size] = 0;
    size_t size = 2 + body_size + read_file(argv[i + 1], 0, original + 2 + body_size);
    for (unsigned long turn = 0; turn < count; turn++) {
      memcpy(input, original, size);
      input[0] = (uint8_t)draw(UINT8_MAX + 1);
      for (size_t changes = 1 + draw(MOST_CHANGES); changes > 0; changes--) change(input + 1, body_size);
      loaded += try_crafted_image(input, size);
    }
  }
  printf("%lu\n", loaded);
  return 0;
}
