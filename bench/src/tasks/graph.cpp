#include "graph.h"

#include <span>

#include "forms.h"
#include "references.h"

namespace {

class OurGraph final : public GraphTask {
 public:
  OurGraph(const Setup &, std::string_view document, bool binary)
      : message_(binary ? rewritten(&soap_schema, document, XS_BINARY) : document) {}

  bool run() override {
    if (xs_parse(parser_.get(), message_.data(), message_.size())) return false;
    const soap_Body &body = soap_as_Envelope(xs_root(parser_.get()))->body;
    targets_.clear();
    for (xs_any shared : std::span(body.any.items, body.any.count)) {
      const soap_Node *node = soap_as_Node(shared);
      if (!node) continue;
      note(resolve_string(parser_.get(), node->label));
      for (const soap_Node &link : std::span(node->links->item.items, node->links->item.count)) {
        note(resolve_node(parser_.get(), &link));
      }
    }
    return true;
  }

  std::size_t bytes() const override { return message_.size(); }

 private:
  void note(const auto *target) {
    if (target) targets_.emplace_back(target->id.data, target->id.size);
  }

  std::string message_;
  OwnedParser parser_ = new_parser(&soap_schema);
};

const TaskDriver graph_text("graph-text", make_task<OurGraph, false>),
    graph_binary("graph-binary", make_task<OurGraph, true>);

} // namespace

void GraphTask::check(Checker &checker) {
  std::vector<std::string_view> expected;
  auto expect = [&](pugi::xml_node reference) { expected.emplace_back(reference.attribute("href").value() + 1); };
  for (pugi::xml_node node : checker.reference().root().child("env:Body").children("g:Node")) {
    expect(node.child("label"));
    for (pugi::xml_node link : node.child("links").children("item")) expect(link);
  }
  require(!expected.empty() && targets_ == expected, "its references lead elsewhere");
}
