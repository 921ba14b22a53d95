// Records that are handed over and forgotten, and printed as JSON. The argument is their name.
#include "forms.h"
#include "generated.h"

namespace {

// Where records nest, the outermost counts.
std::size_t count_records(pugi::xml_node element, std::string_view name) {
  if (local_name(element.name()) == name) return 1;
  std::size_t count = 0;
  for (pugi::xml_node child : element.children()) count += count_records(child, name);
  return count;
}

class Records final : public Task {
 public:
  Records(const Setup &setup, std::string_view document, bool prints)
      : name_(setup.argument), document_(document), prints_(prints), parser_(nullptr, xs_parser_free) {
    xs_options options{};
    options.user = json_.user = this;
    options.on_record = on_record;
    options.record_names = names_;
    options.threads = setup.threads;
    parser_.reset(xs_parser_new(schema_named(setup.parser), &options));
    json_.on_bytes = on_json;
  }

  bool run() override {
    records_ = lines_ = 0;
    return !xs_parse(parser_.get(), document_.data(), document_.size());
  }

  void check(Checker &checker) override {
    require(records_ && records_ == count_records(checker.reference().root(), name_), "its records differ in number");
    require(lines_ == (prints_ ? records_ : 0), "it has not printed a line for each record");
  }

  std::size_t bytes() const override { return document_.size(); }

 private:
  static bool on_record(void *user, const xs_record *record) {
    Records &self = *static_cast<Records *>(user);
    self.records_++;
    return !self.prints_ || xs_write_json(record->element, &self.json_);
  }

  static bool on_json(void *user, const void *data, std::size_t size) {
    static_cast<Records *>(user)->lines_ += size && static_cast<const char *>(data)[size - 1] == '\n';
    return true;
  }

  std::string name_;
  const char *names_[2] = {name_.c_str(), nullptr};
  std::string_view document_;
  bool prints_;
  xs_writer_options json_{};
  OwnedParser parser_;
  std::size_t records_ = 0, lines_ = 0;
};

const TaskDriver plain_records("records", make_task<Records, false>),
    json_records("records-json", make_task<Records, true>);

} // namespace
