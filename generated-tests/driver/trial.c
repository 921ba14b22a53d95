/* The sample of places depends on the document's size alone, so a failure can be repeated. */
#include "trial.h"

uint64_t count_turns(const trial *test, uint64_t places) {
  return places < test->most_places ? places : test->most_places;
}

uint64_t place_of_turn(const trial *test, uint64_t places, uint64_t turn) {
  if (places <= test->most_places) return turn;
  return xs_hash(xs_hash(turn, XS_STR("")) + test->document.size, XS_STR("")) % places;
}

char *lend(const trial *test, const char *bytes, size_t size) { return memcpy(test->fence - size, bytes, size); }
