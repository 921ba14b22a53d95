// Our drivers' names. They stand apart from generated.cpp, which is linked twice.
#include "generated.h"

namespace {

const Driver noapi("noapi", make_noapi), sax("sax", make_sax), objects("objects", make_objects);
#ifdef BENCH_PORTABLE
const Driver portable("portable", make_portable);
#endif

} // namespace
