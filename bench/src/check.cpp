#include "check.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "tree_check.h"

namespace {

// Transcripts are slow, so the values of a larger document are not checked in two ways.
constexpr std::size_t largest_checked_twice = 1 << 20;

void compare(const std::string &found, const std::string &expected) {
  if (found == expected) return;
  auto place = static_cast<std::size_t>(std::ranges::mismatch(found, expected).in1 - found.begin());
  std::size_t from = place - std::min<std::size_t>(place, 60);
  throw std::runtime_error("its values differ. It has\n" + found.substr(from, 120) + "\n\nwhere pugixml has\n" +
                           expected.substr(from, 120));
}

void check_valid(Contender &contender, std::string_view document, Reference &reference) {
  TreeCheck tree(reference.root());
  bool replayed = contender.replay(document, tree);
  if (replayed) tree.finish();
  if (!contender.parse(document)) throw std::runtime_error("it rejects a valid document");
  if (auto counts = contender.counts(); counts && counts->differs(reference.counts())) {
    throw std::runtime_error("it counts other elements or attributes than pugixml");
  }
  if (replayed && document.size() > largest_checked_twice) return;
  if (auto values = contender.values()) compare(*values, reference.values());
}

} // namespace

Batch::Batch(const std::string &path) {
  if (path.empty()) return;
  text.resize(std::filesystem::file_size(path));
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(text.data(), std::ssize(text))) throw std::runtime_error("cannot read " + path);
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\0', start), text.size());
    documents.push_back(std::string_view(text).substr(start, end - start));
    bytes += end - start;
  }
}

void check_spoiled(Contender &contender, const Batch &spoiled) {
  for (std::string_view document : spoiled.documents) {
    Validation wrong = contender.parse(document) ? Validation::full : Validation::none;
    if (contender.validation() == wrong) throw std::runtime_error("its verdict on a spoiled document is wrong");
  }
}

Checker::Checker(const Batch &valid) : valid_(valid), references_(valid.documents.begin(), valid.documents.end()) {}

void Checker::check(Contender &contender) {
  for (std::size_t i = 0; i < references_.size(); i++) check_valid(contender, valid_.documents[i], references_[i]);
}

void Checker::check_reading(Contender &contender, std::string_view other_form) {
  check_valid(contender, other_form, reference());
}

void Checker::check_written(std::string_view text) { compare(Reference(text).values(), reference().values()); }

std::size_t Checker::elements() const {
  std::size_t sum = 0;
  for (const Reference &reference : references_) sum += reference.counts().elements;
  return sum;
}
