// Compares the typed data of any schema with pugixml's tree, reading each text as the kind of its value says.
#ifndef BENCH_TREE_CHECK_H
#define BENCH_TREE_CHECK_H

#include "reference.h"

// Throws std::runtime_error at the first difference.
class TreeCheck final : public Listener {
 public:
  explicit TreeCheck(pugi::xml_node root) : open_(root.parent()), next_(root) {}

  void start(const xs_name &name) override;
  void attribute(const xs_name &name, const xs_value &value) override;
  void value(const xs_value &value) override;
  void end() override;
  void finish() const;

 private:
  [[noreturn]] void fail(const std::string &what) const;

  pugi::xml_node open_, next_; // the open element, and its next child element
};

#endif
