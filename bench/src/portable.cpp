#include "generated.h"

std::unique_ptr<Contender> make_portable(const Setup &setup) { return make_objects(setup); }
