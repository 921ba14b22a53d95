// No parser: it looks at every byte once, with the C library's fastest loop, and so shows the limit.
#include <cstring>

#include "contender.h"

namespace {

class Scan final : public Contender {
 public:
  bool parse(std::string_view document) override { return !std::memchr(document.data(), 0, document.size()); }
};

const Driver driver("scan", make<Scan>);

} // namespace
