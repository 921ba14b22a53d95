#include "doubles.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <numeric>

#include "doubles_objects.h"
#include "forms.h"

namespace {

// Unlike std::accumulate, this need not wait for each addition before the next.
double sum_of(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

class OurDoubles : public DoublesTask {
 public:
  OurDoubles(const Setup &setup, std::string_view document, xs_format format) : OurDoubles(setup, xs_options{}) {
    keep(rewritten(&doubles_objects_schema, document, format));
  }

  std::size_t bytes() const override { return bytes_.size(); }

 protected:
  OurDoubles(const Setup &setup, const xs_options &options)
      : DoublesTask(setup), parser_(new_parser(&doubles_objects_schema, options)) {}

 private:
  std::span<const double> read() override {
    xs_parser *parser = parser_.get();
    if (path_.empty() ? xs_parse(parser, bytes_.data(), bytes_.size()) : xs_parse_file(parser, path_.c_str()))
      return {};
    const doubles_objects_Doubles *root = doubles_objects_as_Doubles(xs_root(parser));
    return {root->d.items, root->d.count};
  }

  OwnedParser parser_;
};

// The document has an element that the schema does not know.
class Skipping final : public OurDoubles {
 public:
  Skipping(const Setup &setup, std::string_view document, xs_format format) : OurDoubles(setup, lenient()) {
    keep(rewritten_without_schema(document, format));
    require(xs_parse(new_parser(&doubles_objects_schema).get(), bytes_.data(), bytes_.size()), "nothing is to skip");
  }

 private:
  static xs_options lenient() {
    xs_options options{};
    options.skip_unknown = true;
    return options;
  }
};

constexpr xs_format other_order =
    std::endian::native == std::endian::little ? XS_BINARY_BIG_ENDIAN : XS_BINARY_LITTLE_ENDIAN;

const TaskDriver doubles_binary("doubles-binary", make_task<OurDoubles, XS_BINARY>),
    doubles_swapped("doubles-swapped", make_task<OurDoubles, other_order>),
    doubles_text("doubles-text", make_task<OurDoubles, XS_COMPACT>),
    skip_binary("skip-binary", make_task<Skipping, XS_BINARY>), skip_text("skip-text", make_task<Skipping, XS_COMPACT>);

} // namespace

DoublesTask::DoublesTask(const Setup &setup)
    : from_file_(setup.argument.starts_with("file")), touches_(setup.argument.ends_with("touched")) {}

DoublesTask::~DoublesTask() {
  if (!path_.empty()) unlink(path_.c_str());
}

void DoublesTask::keep(std::string bytes) {
  bytes_ = std::move(bytes);
  if (!from_file_) return;
  path_ = std::filesystem::temp_directory_path() / "xscream-doubles-XXXXXX";
  int file = mkstemp(path_.data());
  require(file >= 0 && write(file, bytes_.data(), bytes_.size()) == std::ssize(bytes_) && !close(file),
          "cannot write a temporary file");
}

bool DoublesTask::run() {
  values_ = read();
  if (touches_) sum_ = sum_of(values_);
  return !values_.empty();
}

void DoublesTask::check(Checker &checker) {
  std::vector<double> expected = doubles_in(checker.reference().root());
  require(std::ranges::equal(values_, expected), "its values differ from strtod's");
  require(!touches_ || sum_ == sum_of(expected), "its sum differs");
}

std::vector<double> doubles_in(pugi::xml_node root) {
  std::vector<double> values;
  for (pugi::xml_node child : root.children("d")) values.push_back(std::strtod(child.child_value(), nullptr));
  return values;
}
