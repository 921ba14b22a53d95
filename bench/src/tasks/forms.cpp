// Writing the workloads' structs, and reading what was written.
#include "forms.h"

#include "generated.h"

namespace {

void require_no(const xs_error *error) {
  if (error) throw std::runtime_error(std::string(xs_error_message(error)) + " at " + xs_error_path(error));
}

class Writing final : public Task {
 public:
  Writing(const Setup &setup, std::string_view document, xs_format format)
      : setup_(setup),
        format_(format),
        parser_(new_parser(schema_named(setup.parser))),
        writer_(new_writer(schema_named(setup.parser), format)) {
    require_no(xs_parse(parser_.get(), document.data(), document.size()));
  }

  bool run() override { return !xs_write(writer_.get(), xs_root(parser_.get())); }

  void check(Checker &checker) override {
    if (format_ == XS_COMPACT) return checker.check_written(written(writer_));
    checker.check_reading(*make_objects(setup_), written(writer_)); // no peer reads binary XML
  }

  std::size_t bytes() const override { return written(writer_).size(); }

 private:
  Setup setup_;
  xs_format format_;
  OwnedParser parser_;
  OwnedWriter writer_;
};

class Reading final : public Task {
 public:
  Reading(const Setup &setup, std::string_view document, xs_format format)
      : form_(rewritten(schema_named(setup.parser), document, format)), parser_(make_objects(setup)) {}

  bool run() override { return parser_->parse(form_); }
  void check(Checker &checker) override { checker.check_reading(*parser_, form_); }
  std::size_t bytes() const override { return form_.size(); }

 private:
  std::string form_;
  std::unique_ptr<Contender> parser_;
};

const TaskDriver write_compact("write-compact", make_task<Writing, XS_COMPACT>),
    write_binary("write-binary", make_task<Writing, XS_BINARY>),
    read_compact("read-compact", make_task<Reading, XS_COMPACT>),
    read_binary("read-binary", make_task<Reading, XS_BINARY>);

} // namespace

OwnedParser new_parser(const xs_schema *schema, const xs_options &options) {
  xs_options serial = options;
  serial.threads = 1;
  return {xs_parser_new(schema, &serial), xs_parser_free};
}

OwnedWriter new_writer(const xs_schema *schema, xs_format format) {
  xs_writer_options options{};
  options.format = format;
  return {xs_writer_new(schema, &options), xs_writer_free};
}

std::string rewritten(const xs_schema *schema, std::string_view document, xs_format format) {
  OwnedParser parser = new_parser(schema);
  OwnedWriter writer = new_writer(schema, format);
  require_no(xs_parse(parser.get(), document.data(), document.size()));
  require_no(xs_write(writer.get(), xs_root(parser.get())));
  return std::string(written(writer));
}

std::string rewritten_without_schema(std::string_view document, xs_format format) {
  OwnedWriter writer = new_writer(schema_named("any"), format);
  xs_options options{};
  options.user = writer.get();
  options.on_event = [](void *user, const xs_event *event) {
    return !xs_write_event(static_cast<xs_writer *>(user), event);
  };
  require_no(xs_parse(new_parser(schema_named("any"), options).get(), document.data(), document.size()));
  require_no(xs_write_end(writer.get()));
  return std::string(written(writer));
}
