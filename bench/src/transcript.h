// A document's data as text, with one spelling for each value, so that two parsers' results can be compared.
#ifndef BENCH_TRANSCRIPT_H
#define BENCH_TRANSCRIPT_H

#include <charconv>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>

template <typename Field>
concept Scalar = std::is_arithmetic_v<Field>;

// Takes each element's name, then its attributes in alphabetical order, then its content.
class Transcript {
 public:
  // Attributes' names start with @.
  void open(std::string_view name) { lines_.append("\n").append(name).append(" "); }

  // Ends an element in mixed content, where the text after it would else seem to be its own.
  void close() { lines_ += "\n/ "; }

  void text(std::string_view piece) { lines_ += piece; }

  void value(bool truth) { lines_ += truth ? "true" : "false"; }

  void value(Scalar auto number) {
    char digits[32];
    lines_.append(digits, std::to_chars(digits, std::end(digits), number == 0 ? 0 : number).ptr); // no decimal is -0
  }

  const std::string &str() const { return lines_; }

 private:
  std::string lines_;
};

#endif
