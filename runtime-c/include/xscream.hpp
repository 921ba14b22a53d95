/* The C++17 face of a parser, thin over the structs and calls of C. NAME.hpp includes it.
   SPDX-License-Identifier: MIT-0

   A call that fails throws xscream::error. Each has a form that starts with try_ and returns the failure instead; those
   of arithmetic are the functions of C. Where exceptions are turned off, the throwing forms print the error and abort.
 */
#ifndef XSCREAM_HPP
#define XSCREAM_HPP

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <istream>
#include <limits>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "xscream_write.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define XS_HAS_EXCEPTIONS 1
#else
#define XS_HAS_EXCEPTIONS 0
#endif

namespace xscream {

/* Errors */

/* A copy of an xs_error, which outlives its parser. what() is "FILE:LINE:COLUMN: MESSAGE", as far as those are known.
 */
class error : public std::runtime_error {
 public:
  error(xs_code code, std::string rule, std::string message)
      : std::runtime_error(message), code_(code), rule_(std::move(rule)), message_(std::move(message)) {}

  explicit error(const xs_error *cause, const std::string &file = {})
      : std::runtime_error(describe(cause, file)),
        code_(xs_error_code(cause)),
        rule_(xs_error_rule(cause)),
        message_(xs_error_message(cause)),
        path_(xs_error_path(cause)),
        place_{xs_error_line(cause), xs_error_column(cause)} {}

  xs_code code() const noexcept { return code_; }
  const std::string &rule() const noexcept { return rule_; }
  const std::string &message() const noexcept { return message_; }
  const std::string &path() const noexcept { return path_; }
  xs_place place() const noexcept { return place_; }

 private:
  static std::string describe(const xs_error *cause, std::string where) {
    if (xs_error_line(cause)) {
      where += where.empty() ? "" : ":";
      where += std::to_string(xs_error_line(cause)) + ":" + std::to_string(xs_error_column(cause));
    }
    return where + (where.empty() ? "" : ": ") + xs_error_message(cause);
  }

  xs_code code_;
  std::string rule_, message_, path_;
  xs_place place_{};
};

namespace detail {

[[noreturn]] inline void raise(const error &failure) {
#if XS_HAS_EXCEPTIONS
  throw error(failure);
#else
  std::fprintf(stderr, "xscream: %s\n", failure.what());
  std::abort();
#endif
}

inline error no_memory() { return {XS_NO_MEMORY, "memory", "out of memory"}; }

/* These take no objects, so that their callers stay small enough to inline. */
[[noreturn]] inline void raise_no_memory() { raise(no_memory()); }
[[noreturn]] inline void raise_range(const char *message) { raise({XS_INVALID, "value-range", message}); }

} // namespace detail

/* A value or an error. Asking for a value that is not there throws the error. */
template <class T = std::monostate>
class [[nodiscard]] result {
 public:
  result(T value = T()) : content_(std::move(value)) {}
  result(xscream::error failure) : content_(std::move(failure)) {}

  explicit operator bool() const noexcept { return content_.index() == 0; }
  const xscream::error &error() const { return std::get<1>(content_); }

  T &value() & {
    if (!*this) detail::raise(error());
    return std::get<0>(content_);
  }
  const T &value() const & {
    if (!*this) detail::raise(error());
    return std::get<0>(content_);
  }
  T value() && { return std::move(value()); }

 private:
  std::variant<T, xscream::error> content_;
};

/* What NAME.hpp says of a parser */

/* NAME::schema is one of these, and an event_schema with --mode sax. */
struct schema {
  const xs_schema *tables;
};
struct event_schema : schema {};

namespace detail {

template <class T>
struct binding {};

/* The rows are those of the struct's type, and 1 + that of the type which has its defaults, or 0. */
template <const xs_schema *Schema, uint32_t Row, uint32_t Defaults, xs_id Root>
struct struct_binding {
  static constexpr const xs_schema *tables = Schema;
  static constexpr uint32_t row = Row, defaults = Defaults;
  static constexpr xs_id root = Root;
};

template <class Enum, const char *(*Name)(Enum), Enum (*FromText)(xs_string)>
struct enum_binding {
  static constexpr auto name = Name;
  static constexpr auto from_text = FromText;
};

template <class T, class = void>
inline constexpr bool has_value = false;
template <class T>
inline constexpr bool has_value<T, std::void_t<decltype(binding<T>::value(std::declval<T &>()))>> = true;

template <class T, class = void>
inline constexpr uint32_t defaults_of = 0;
template <class T>
inline constexpr uint32_t defaults_of<T, std::void_t<decltype(binding<T>::defaults)>> = binding<T>::defaults;

/* The member that holds a field's simple value: the field itself, or its struct's simple content. */
template <class T>
auto &held(T &field) noexcept {
  if constexpr (has_value<std::remove_const_t<T>>) {
    return binding<std::remove_const_t<T>>::value(field);
  } else {
    return field;
  }
}

template <class T>
inline constexpr bool is_integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;

/* Only for a struct that is {items, count} and no more. */
template <class Array, class Items = decltype(Array::items)>
using item_of = std::enable_if_t<std::is_pointer_v<Items> && std::is_same_v<decltype(Array::count), size_t> &&
                                     std::is_aggregate_v<Array> && sizeof(Array) == sizeof(Items) + sizeof(size_t),
                                 std::remove_pointer_t<Items>>;

template <class Object, class Reach>
auto &inherited(Object &object, Reach reach) noexcept {
  if constexpr (std::is_invocable_v<Reach, Object &>) {
    return reach(object);
  } else {
    return inherited(object.base, reach);
  }
}

inline xs_string borrow(std::string_view text) noexcept { return {text.data() ? text.data() : "", text.size()}; }

template <class T>
std::string spell(size_t (*to_text)(T, char *, size_t), T value) {
  std::string text(to_text(value, nullptr, 0), '\0');
  to_text(value, text.data(), text.size() + 1);
  return text;
}

} // namespace detail

/* A member of a struct, or of its bases at any depth: XS_MEMBER(line.id, scheme_id). */
#define XS_MEMBER(object, member) \
  ::xscream::detail::inherited(object, [](auto &holder) -> decltype((holder.member)) { return holder.member; })

/* Values */

/* An xs_decimal that starts at 0, and that an integer converts to. A double does not, since it is not exact. */
struct decimal : xs_decimal {
  decimal() noexcept : xs_decimal{} {}
  decimal(xs_decimal number) noexcept : xs_decimal(number) {}

  template <class Integer, std::enable_if_t<detail::is_integer<Integer>, int> = 0>
  decimal(Integer units, unsigned places = 0) noexcept : xs_decimal(xs_decimal_make(int64_t(units), places)) {
    if constexpr (std::is_unsigned_v<Integer> && sizeof units >= sizeof(int64_t)) {
      if (units <= uint64_t(INT64_MAX)) return;
      xs_decimal_multiply(this, xs_decimal_make(int64_t(units / 2), places), xs_decimal_make(2, 0));
      xs_decimal_add(this, xs_decimal_make(int64_t(units % 2), places));
    }
  }
};

namespace detail {
inline void require_digits(bool fits) {
  if (!fits) raise_range("a decimal needs more than 28 digits, or is divided by zero");
}
} // namespace detail

inline decimal round(decimal number, unsigned scale, xs_rounding rounding = XS_HALF_UP) {
  detail::require_digits(xs_decimal_round(&number, scale, rounding));
  return number;
}

inline decimal divide(decimal dividend, decimal divisor, unsigned scale, xs_rounding rounding = XS_HALF_UP) {
  detail::require_digits(xs_decimal_divide(&dividend, dividend, divisor, scale, rounding));
  return dividend;
}

/* A field's simple value, at whatever depth its struct inherits that. A string comes as a std::string_view. */
template <class T>
auto value(const T &field) noexcept {
  static_assert(!std::is_pointer_v<T>, "an optional child may be absent: use xscream::optional");
  const auto &held = detail::held(field);
  if constexpr (std::is_same_v<decltype(held), const xs_string &>) {
    return std::string_view(held.data, held.size);
  } else if constexpr (std::is_same_v<decltype(held), const xs_decimal &>) {
    return decimal(held);
  } else {
    return held;
  }
}

/* The same of an optional field: one with a has_ flag, or else a child's pointer, a string or an enum. */
template <class T>
auto optional(bool has, const T &field) noexcept {
  return has ? std::make_optional(value(field)) : std::nullopt;
}

template <class T>
auto optional(const T *child) noexcept {
  return child ? std::make_optional(value(*child)) : std::nullopt;
}

template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
std::optional<Enum> optional(Enum field) noexcept {
  return optional(field != Enum(), field);
}

inline std::optional<std::string_view> optional(const xs_string &field) noexcept {
  return optional(field.data != nullptr, field);
}

/* An element's struct if that has this type or one derived from it, else null. */
template <class T>
const T *as(xs_any element) noexcept {
  return static_cast<const T *>(xs_private_cast(element, detail::binding<T>::tables, detail::binding<T>::row));
}

/* A struct with its schema's defaults. */
template <class T>
T defaults() noexcept {
  T object{};
  if constexpr (detail::defaults_of<T> != 0)
    xs_private_defaults(detail::binding<T>::tables, detail::defaults_of<T> - 1, &object);
  return object;
}

/* The spelling of XML Schema. */
inline std::string to_string(xs_decimal number) { return detail::spell(xs_decimal_to_text, number); }
inline std::string to_string(xs_date date) { return detail::spell(xs_date_to_text, date); }
inline std::string to_string(xs_time time) { return detail::spell(xs_time_to_text, time); }
inline std::string to_string(xs_date_time date_time) { return detail::spell(xs_date_time_to_text, date_time); }
inline std::string to_string(xs_duration duration) { return detail::spell(xs_duration_to_text, duration); }

template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
std::string to_string(Enum enumerator) {
  const char *name = detail::binding<Enum>::name(enumerator);
  return name ? name : "";
}

namespace detail {

template <class Integer, class Wide>
bool narrow(Integer &to, Wide from) noexcept {
  if (from > 0 && uint64_t(from) > uint64_t(std::numeric_limits<Integer>::max())) return false;
  if constexpr (std::is_signed_v<Wide>) {
    if (from < int64_t(std::numeric_limits<Integer>::min())) return false;
  }
  to = Integer(from);
  return true;
}

inline bool read_text(bool &to, xs_string text) noexcept { return xs_boolean_from_text(&to, text); }
inline bool read_text(int64_t &to, xs_string text) noexcept { return xs_integer_from_text(&to, text); }
inline bool read_text(uint64_t &to, xs_string text) noexcept { return xs_unsigned_from_text(&to, text); }
inline bool read_text(float &to, xs_string text) noexcept { return xs_float_from_text(&to, text); }
inline bool read_text(double &to, xs_string text) noexcept { return xs_double_from_text(&to, text); }
inline bool read_text(xs_decimal &to, xs_string text) noexcept { return xs_decimal_from_text(&to, text); }
inline bool read_text(xs_date &to, xs_string text) noexcept { return xs_date_from_text(&to, text); }
inline bool read_text(xs_time &to, xs_string text) noexcept { return xs_time_from_text(&to, text); }
inline bool read_text(xs_date_time &to, xs_string text) noexcept { return xs_date_time_from_text(&to, text); }
inline bool read_text(xs_duration &to, xs_string text) noexcept { return xs_duration_from_text(&to, text); }
inline bool read_text(xs_name &to, xs_string text) noexcept { return xs_name_from_text(&to, text); }

template <class T, std::enable_if_t<is_integer<T> || std::is_enum_v<T>, int> = 0>
bool read_text(T &to, xs_string text) noexcept {
  if constexpr (std::is_enum_v<T>) {
    to = binding<T>::from_text(text);
    return to != T();
  } else {
    std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t> wide = 0;
    return read_text(wide, text) && narrow(to, wide);
  }
}

} // namespace detail

/* A number, a boolean, a time, a name or an enum; nothing for other text, or a value that T cannot hold. */
template <class T>
std::optional<T> from_text(std::string_view text) noexcept {
  T read{};
  return detail::read_text(read, detail::borrow(text)) ? std::make_optional(read) : std::nullopt;
}

/* std::chrono. A value without a zone is taken as UTC, and a date as its first instant. Microseconds reach every year
   that people use, and what is finer than the unit is cut. */

namespace detail {

template <class Unit>
std::optional<Unit> in_units(int64_t seconds, int64_t nanoseconds) noexcept {
  using inexact = std::chrono::duration<double>;
  inexact size(double(seconds < 0 ? -(seconds + 1) : seconds) + 2);
  if (size >= inexact(Unit::max())) return std::nullopt;
  return std::chrono::floor<Unit>(std::chrono::seconds(seconds)) +
         std::chrono::floor<Unit>(std::chrono::nanoseconds(nanoseconds));
}

template <class Unit>
using instant = std::chrono::time_point<std::chrono::system_clock, Unit>;

} // namespace detail

template <class Unit = std::chrono::microseconds>
std::optional<detail::instant<Unit>> try_to_chrono(xs_date_time date_time) noexcept {
  auto elapsed = detail::in_units<Unit>(xs_date_time_to_unix(date_time), date_time.nanosecond);
  return elapsed ? std::make_optional(detail::instant<Unit>(*elapsed)) : std::nullopt;
}

template <class Unit = std::chrono::microseconds>
std::optional<detail::instant<Unit>> try_to_chrono(xs_date date) noexcept {
  auto elapsed = detail::in_units<Unit>(xs_date_to_unix(date), 0);
  return elapsed ? std::make_optional(detail::instant<Unit>(*elapsed)) : std::nullopt;
}

/* The time since midnight, as its own zone's clock shows it. */
template <class Unit = std::chrono::microseconds>
std::optional<Unit> try_to_chrono(xs_time time) noexcept {
  return detail::in_units<Unit>(time.hour * 3600 + time.minute * 60 + time.second, time.nanosecond);
}

/* Nothing if it has months, whose length is not fixed. */
template <class Unit = std::chrono::microseconds>
std::optional<Unit> try_to_chrono(xs_duration duration) noexcept {
  auto length = duration.months ? std::nullopt : detail::in_units<Unit>(duration.seconds, duration.nanosecond);
  return length && duration.negative ? -*length : length;
}

template <class Unit = std::chrono::microseconds, class T>
auto to_chrono(T time) {
  auto converted = try_to_chrono<Unit>(time);
  if (!converted) detail::raise_range("the time does not fit this unit of std::chrono");
  return *converted;
}

/* In the zone UTC. */
template <class Unit>
xs_date_time to_date_time(detail::instant<Unit> instant) noexcept {
  auto seconds = std::chrono::floor<std::chrono::seconds>(instant.time_since_epoch());
  xs_date_time date_time = xs_date_time_from_unix(seconds.count());
  date_time.nanosecond =
      uint32_t(std::chrono::floor<std::chrono::nanoseconds>(instant.time_since_epoch() - seconds).count());
  return date_time;
}

template <class Unit>
xs_date to_date(detail::instant<Unit> instant) noexcept {
  return xs_date_from_unix(std::chrono::floor<std::chrono::seconds>(instant.time_since_epoch()).count());
}

template <class Count, class Period>
xs_duration to_duration(std::chrono::duration<Count, Period> length) noexcept {
  auto seconds = std::chrono::duration_cast<std::chrono::seconds>(length);
  auto rest = std::chrono::duration_cast<std::chrono::nanoseconds>(length - seconds);
  return {0, std::abs(seconds.count()), uint32_t(std::abs(rest.count())), length < length.zero()};
}

/* Documents */

/* Owns an xs_document, whose root has this struct. It moves cheaply, and all pointers into it stay valid when it does.
   The calls that edit take any field, also of a struct on the stack, and give it memory from this document. Changing an
   array may move its items. */
template <class Root>
class document {
 public:
  /* Holds nothing, as after a move. */
  document() noexcept = default;

  /* Takes the document over. It holds nothing if that is null or has another root. */
  explicit document(xs_document *adopted) noexcept
      : owned_(adopted), root_(const_cast<Root *>(as<Root>(xs_document_root(adopted)))) {
    if (!root_) owned_.reset();
  }

  document(document &&other) noexcept : owned_(std::move(other.owned_)), root_(std::exchange(other.root_, nullptr)) {}
  document &operator=(document &&other) noexcept {
    owned_ = std::move(other.owned_);
    root_ = std::exchange(other.root_, nullptr);
    return *this;
  }

  /* A new one with its schema's defaults. The id of the root may be left out where only one has this struct. */
  static result<document> try_create(xs_id root = only_root(), const xs_options &limits = {}) {
    xs_document *empty = xs_document_new(detail::binding<Root>::tables, root, &limits);
    if (!empty) return detail::no_memory();
    document created(empty);
    if (!created) return error(XS_INVALID, "unknown-root", "no element with this id has the struct of the document");
    return created;
  }
  static document create(xs_id root = only_root(), const xs_options &limits = {}) {
    return try_create(root, limits).value();
  }

  explicit operator bool() const noexcept { return root_ != nullptr; }
  Root *operator->() noexcept { return root_; }
  Root &operator*() noexcept { return *root_; }
  const Root *operator->() const noexcept { return root_; }
  const Root &operator*() const noexcept { return *root_; }

  /* For the calls of C. */
  xs_document *get() noexcept { return owned_.get(); }
  const xs_document *get() const noexcept { return owned_.get(); }

  /* With the option keep_places: where the element that is or holds this field started. */
  template <class T>
  xs_place place_of(const T &field) const noexcept {
    return xs_place_of(get(), &field);
  }

  /* A new item with its schema's defaults; null without memory, or past the array's end. */
  template <class Array, class Item = std::remove_const_t<detail::item_of<Array>>>
  [[nodiscard]] Item *try_insert(Array &array, size_t index) noexcept {
    return static_cast<Item *>(xs_private_insert(get(), &array, sizeof(Item), detail::defaults_of<Item>, index));
  }
  template <class Array>
  [[nodiscard]] auto *try_append(Array &array) noexcept {
    return try_insert(array, array.count);
  }
  template <class Array>
  auto &insert(Array &array, size_t index) {
    if (index > array.count) detail::raise_range("the index lies past the array's end");
    return made(try_insert(array, index));
  }
  template <class Array>
  auto &append(Array &array) {
    return made(try_append(array));
  }

  template <class Array, class Item = detail::item_of<Array>>
  [[nodiscard]] bool try_remove(Array &array, size_t index) noexcept {
    return xs_private_remove(get(), &array, sizeof(Item), index);
  }
  template <class Array>
  void remove(Array &array, size_t index) {
    if (index >= array.count) detail::raise_range("the index lies past the array's end");
    if (!try_remove(array, index)) detail::raise_no_memory();
  }

  /* An optional child, which is first made with its schema's defaults if it is absent. */
  template <class T>
  [[nodiscard]] T *try_ensure(T *&child) noexcept {
    return static_cast<T *>(xs_private_ensure(get(), &child, sizeof(T), detail::defaults_of<T>));
  }
  template <class T>
  T &ensure(T *&child) {
    return made(try_ensure(child));
  }

  /* Stores a field's simple value, at whatever depth its struct inherits that, and copies in what that borrows. Text is
     read as the field's type. False, with the field as it was, for a value that it cannot hold and without memory. */
  template <class T, class Value>
  [[nodiscard]] bool try_set(T &field, const Value &value) noexcept {
    return store(detail::held(field), value) == outcome::stored;
  }
  template <class T, class Value>
  void set(T &field, const Value &value) {
    outcome found = store(detail::held(field), value);
    if (found == outcome::no_memory) detail::raise_no_memory();
    if (found == outcome::unfit) detail::raise({XS_INVALID, "type", "the field's type has no such value"});
  }

  /* The same for a field with a has_ flag. */
  template <class T, class Value>
  [[nodiscard]] bool try_set(bool &has, T &field, const Value &value) noexcept {
    if (!try_set(field, value)) return false;
    has = true;
    return true;
  }
  template <class T, class Value>
  void set(bool &has, T &field, const Value &value) {
    set(field, value);
    has = true;
  }

  /* Makes `target` a deep copy of a struct of the document `from`, which may be this one. */
  template <class T, class Other>
  [[nodiscard]] bool try_copy(T &target, const T &original, const document<Other> &from) noexcept {
    using binding = detail::binding<T>;
    xs_any element = xs_private_any(binding::tables, 0, binding::row, &original);
    const T *copied = as<T>(xs_document_import(get(), element, from.get()));
    if (copied) target = *copied;
    return copied != nullptr;
  }
  template <class T, class Other>
  void copy(T &target, const T &original, const document<Other> &from) {
    if (!try_copy(target, original, from)) detail::raise_no_memory();
  }

  /* An element for a wildcard, from a piece of XML. */
  result<xs_any> try_parse_any(std::string_view xml) {
    xs_any element{};
    const xs_error *failure = xs_document_parse_any(get(), detail::borrow(xml), &element);
    return failure ? result<xs_any>(error(failure)) : element;
  }
  xs_any parse_any(std::string_view xml) { return try_parse_any(xml).value(); }

 private:
  enum class outcome { stored, unfit, no_memory };

  struct release {
    void operator()(xs_document *owned) const noexcept { xs_document_free(owned); }
  };

  static constexpr xs_id only_root() {
    static_assert(detail::binding<Root>::root != 0,
                  "name the root's id: no element, or more than one, has this struct");
    return detail::binding<Root>::root;
  }

  template <class T>
  static T &made(T *object) {
    if (!object) detail::raise_no_memory();
    return *object;
  }

  template <class Byte>
  bool keep(const Byte *&data, size_t size) noexcept {
    auto *kept = static_cast<Byte *>(xs_document_allocate(get(), size + 1));
    for (size_t i = 0; kept && i < size; i++) kept[i] = data[i];
    data = kept;
    return kept != nullptr;
  }

  /* Copies in whatever the value borrows. */
  template <class T>
  bool keep(T &value) noexcept {
    if constexpr (std::is_same_v<T, xs_string> || std::is_same_v<T, xs_bytes>) {
      return !value.data || keep(value.data, value.size);
    } else if constexpr (std::is_same_v<T, xs_name>) {
      return keep(value.ns) && keep(value.local);
    } else if constexpr (std::is_same_v<T, xs_decimal>) {
      return xs_private_keep_decimal(get(), &value);
    } else {
      static_assert(std::is_scalar_v<T> || std::is_same_v<T, xs_date> || std::is_same_v<T, xs_time> ||
                        std::is_same_v<T, xs_date_time> || std::is_same_v<T, xs_duration>,
                    "this field holds no one simple value");
      static_assert(!std::is_pointer_v<T>, "an optional child may be absent: use ensure");
      return true;
    }
  }

  template <class T, class Value>
  outcome store(T &field, const Value &value) noexcept {
    T stored{};
    if constexpr (std::is_convertible_v<const Value &, std::string_view>) {
      if constexpr (std::is_same_v<T, xs_string>) {
        stored = detail::borrow(value);
      } else if (!detail::read_text(stored, detail::borrow(value))) {
        return outcome::unfit;
      }
    } else if constexpr (std::is_same_v<T, xs_decimal>) {
      stored = decimal(value);
    } else if constexpr (detail::is_integer<T>) {
      static_assert(detail::is_integer<Value>, "this field holds an integer");
      if (!detail::narrow(stored, value)) return outcome::unfit;
    } else {
      stored = value;
    }
    if (!keep(stored)) return outcome::no_memory;
    field = stored;
    return outcome::stored;
  }

  std::unique_ptr<xs_document, release> owned_;
  Root *root_ = nullptr;
};

/* Reading */

namespace detail {

/* An exception must not pass the frames of C, so it waits here until they have returned. */
class carrier {
 public:
  template <class Body>
  bool guard(Body body) noexcept {
#if XS_HAS_EXCEPTIONS
    try {
      return !waiting_ && body();
    } catch (...) {
      waiting_ = std::current_exception();
      return false;
    }
#else
    return body();
#endif
  }

  void rethrow() {
    if (waiting_) std::rethrow_exception(std::exchange(waiting_, nullptr));
  }

 private:
  std::exception_ptr waiting_;
};

/* A callback that returns nothing goes on. */
template <class Callback, class... Arguments>
bool goes_on(Callback &callback, const Arguments &...arguments) {
  if constexpr (std::is_void_v<std::invoke_result_t<Callback &, const Arguments &...>>) {
    callback(arguments...);
    return true;
  } else {
    return callback(arguments...);
  }
}

/* A path, also a std::filesystem::path, whose header is too slow to include for everyone. */
struct file_name {
  file_name(const char *path) : text(path) {}
  file_name(std::string path) : text(std::move(path)) {}
  template <class Path, class = decltype(std::declval<const Path &>().string())>
  file_name(const Path &path) : text(path.string()) {}

  std::string text;
};

struct release_parser {
  void operator()(xs_parser *parser) const noexcept { xs_parser_free(parser); }
};
using parser_pointer = std::unique_ptr<xs_parser, release_parser>;

} // namespace detail

/* A document in memory, where a string alone would name a file. */
struct xml {
  std::string_view bytes;
};

/* What is read: a file by its path, xscream::xml, or a stream. It borrows the last two. */
class source {
 public:
  template <class Path, std::enable_if_t<std::is_convertible_v<const Path &, detail::file_name>, int> = 0>
  source(const Path &path) : file_(detail::file_name(path).text) {}
  source(xml document) : bytes_(document.bytes) {}
  source(std::istream &stream) : stream_(stream.fail() ? nullptr : stream.rdbuf()), is_stream_(true) {}

  /* Parses it with a parser of C. An exception of the stream passes on. */
  result<> feed(xs_parser *parser) const {
    const xs_error *failure = nullptr;
    if (is_stream_) {
      if (!stream_) return error(XS_IO, "io", "cannot read the stream");
      reading state{stream_, {}};
      failure = xs_parse_source(parser, read, &state);
      state.carrier.rethrow();
    } else {
      failure = bytes_ ? xs_parse(parser, bytes_->data(), bytes_->size()) : xs_parse_file(parser, file_.c_str());
    }
    return failure ? error(failure, file_) : result<>();
  }

  const std::string &file() const noexcept { return file_; }

 private:
  struct reading {
    std::streambuf *stream;
    detail::carrier carrier;
  };

  static ptrdiff_t read(void *user, void *buffer, size_t size) noexcept {
    auto &state = *static_cast<reading *>(user);
    ptrdiff_t count = -1;
    state.carrier.guard([&] {
      count = state.stream->sgetn(static_cast<char *>(buffer), std::streamsize(size));
      return true;
    });
    if (count < 0) errno = EIO;
    return count;
  }

  std::string file_;
  std::optional<std::string_view> bytes_;
  std::streambuf *stream_ = nullptr;
  bool is_stream_ = false;
};

/* Reads any number of documents, each of which outlives it. The callbacks of its options must not throw. */
template <class Root>
class parser {
 public:
  explicit parser(const xs_options &options = {}) noexcept
      : parser_(xs_parser_new(detail::binding<Root>::tables, &options)) {}

  result<document<Root>> try_read(const source &input) {
    result<> parsed = input.feed(get());
    if (!parsed) return parsed.error();
    if (!as<Root>(xs_root(get()))) return wrong_root(input.file());
    document<Root> detached(xs_detach(get()));
    return detached ? result<document<Root>>(std::move(detached)) : detail::no_memory();
  }
  document<Root> read(const source &input) { return try_read(input).value(); }

  xs_parser *get() noexcept { return parser_.get(); }

 private:
  error wrong_root(const std::string &file) {
    const xs_name *name = xs_root(get()).name;
    std::string found = name ? "<" + std::string(value(name->local)) + ">" : "none";
    return {XS_INVALID, "unknown-root", file + (file.empty() ? "" : ": ") + "expected another root, found " + found};
  }

  detail::parser_pointer parser_;
};

template <class Root>
result<document<Root>> try_read(const source &input, const xs_options &options = {}) {
  return parser<Root>(options).try_read(input);
}

template <class Root>
document<Root> read(const source &input, const xs_options &options = {}) {
  return try_read<Root>(input, options).value();
}

inline result<> try_validate(schema rules, const source &input, const xs_options &options = {}) {
  return input.feed(detail::parser_pointer(xs_parser_new(rules.tables, &options)).get());
}

inline void validate(schema rules, const source &input, const xs_options &options = {}) {
  try_validate(rules, input, options).value();
}

namespace detail {

/* One parse whose events or records go to a callable. The options' own callbacks keep their `user`. */
template <class Callback>
class delivery {
 public:
  delivery(Callback &callback, const xs_options &given) : callback_(callback), given_(given) {}

  template <class Item>
  static bool deliver(void *user, const Item *item) noexcept {
    auto &self = *static_cast<delivery *>(user);
    return self.carrier_.guard([&] { return goes_on(self.callback_, *item); });
  }

  result<> run(schema rules, const source &input, xs_options options) {
    options.user = this;
    if (options.on_error) options.on_error = report;
    if (options.on_skip) options.on_skip = report_skipped;
    result<> parsed = try_validate(rules, input, options);
    carrier_.rethrow();
    return !parsed && parsed.error().code() == XS_STOPPED && !has_errors_ ? result<>() : std::move(parsed);
  }

 private:
  static bool report(void *user, const xs_error *failure) noexcept {
    auto &self = *static_cast<delivery *>(user);
    self.has_errors_ = true;
    return self.carrier_.guard([&] { return self.given_.on_error(self.given_.user, failure); });
  }

  static bool report_skipped(void *user, const xs_skipped *skipped) noexcept {
    auto &self = *static_cast<delivery *>(user);
    return self.carrier_.guard([&] { return self.given_.on_skip(self.given_.user, skipped); });
  }

  Callback &callback_;
  const xs_options &given_;
  carrier carrier_;
  bool has_errors_ = false;
};

} // namespace detail

/* These call back in document order. A callback may return false to stop, which is no error unless it comes from
   xs_reject. An exception that it throws ends the parse and then passes on. */

/* The callback takes a const xs_event &. */
template <class Callback>
result<> try_for_each_event(event_schema rules, const source &input, Callback callback,
                            const xs_options &options = {}) {
  xs_options chosen = options;
  chosen.on_event = detail::delivery<Callback>::template deliver<xs_event>;
  chosen.on_record = nullptr;
  return detail::delivery<Callback>(callback, options).run(rules, input, chosen);
}

template <class Callback>
void for_each_event(event_schema rules, const source &input, Callback callback, const xs_options &options = {}) {
  try_for_each_event(rules, input, std::move(callback), options).value();
}

/* For the elements with this id. The callback takes a const T &, and may take a const xs_record & after it. */
template <class T, class Callback>
result<> try_for_each_record(const source &input, xs_id id, Callback callback, const xs_options &options = {}) {
  auto typed = [&](const xs_record &record) {
    const T *object = as<T>(record.element);
    if (!object) return xs_reject(record.parser, "this record has another struct than the one asked for");
    if constexpr (std::is_invocable_v<Callback &, const T &, const xs_record &>) {
      return detail::goes_on(callback, *object, record);
    } else {
      return detail::goes_on(callback, *object);
    }
  };
  const xs_id ids[] = {id, 0};
  xs_options chosen = options;
  chosen.records = ids;
  chosen.on_record = detail::delivery<decltype(typed)>::template deliver<xs_record>;
  return detail::delivery<decltype(typed)>(typed, options).run({detail::binding<T>::tables}, input, chosen);
}

template <class T, class Callback>
void for_each_record(const source &input, xs_id id, Callback callback, const xs_options &options = {}) {
  try_for_each_record<T>(input, id, std::move(callback), options).value();
}

/* Writing. The callbacks of the options must not throw. */

namespace detail {

struct release_writer {
  void operator()(xs_writer *writer) const noexcept { xs_writer_free(writer); }
};

template <class Root>
std::unique_ptr<xs_writer, release_writer> writer_of(const xs_writer_options &options) noexcept {
  return std::unique_ptr<xs_writer, release_writer>(xs_writer_new(binding<Root>::tables, &options));
}

} // namespace detail

/* The file is replaced only by a document that is whole and valid. */
template <class Root>
result<> try_write(const document<Root> &from, const detail::file_name &path, const xs_writer_options &options = {}) {
  auto writer = detail::writer_of<Root>(options);
  const xs_error *failure = xs_write_file(writer.get(), xs_document_root(from.get()), path.text.c_str());
  return failure ? error(failure, path.text) : result<>();
}

template <class Root>
void write(const document<Root> &from, const detail::file_name &path, const xs_writer_options &options = {}) {
  try_write(from, path, options).value();
}

template <class Root>
result<std::string> try_to_string(const document<Root> &from, xs_writer_options options = {}) {
  options.on_bytes = nullptr;
  auto writer = detail::writer_of<Root>(options);
  if (const xs_error *failure = xs_write(writer.get(), xs_document_root(from.get()))) return error(failure);
  xs_bytes bytes = xs_written(writer.get());
  return std::string(bytes.data, bytes.data + bytes.size);
}

template <class Root>
std::string to_string(const document<Root> &from, const xs_writer_options &options = {}) {
  return try_to_string(from, options).value();
}

} // namespace xscream

/* The structs of C stand in the global namespace, so only there does the compiler find these for them. */

/* They tell the optimizer that the count alone decides whether a loop runs, which makes that as short as one by index.
 */
template <class Array, class Item = xscream::detail::item_of<Array>>
auto begin(Array &array) noexcept {
  return std::conditional_t<std::is_const_v<Array>, const Item *, Item *>(array.count ? array.items : nullptr);
}

template <class Array, class = xscream::detail::item_of<Array>>
auto end(Array &array) noexcept {
  auto past = ::begin(array) + array.count;
#ifdef __GNUC__
  if (array.count && past == array.items) __builtin_unreachable();
#endif
  return past;
}

inline xs_decimal &operator+=(xs_decimal &sum, xscream::decimal addend) {
  xscream::detail::require_digits(xs_decimal_add(&sum, addend));
  return sum;
}

inline xs_decimal &operator-=(xs_decimal &difference, xscream::decimal subtrahend) {
  xscream::detail::require_digits(xs_decimal_subtract(&difference, subtrahend));
  return difference;
}

inline xs_decimal &operator*=(xs_decimal &product, xscream::decimal factor) {
  xscream::detail::require_digits(xs_decimal_multiply(&product, product, factor));
  return product;
}

/* There is no "/", since a quotient needs a scale: see xscream::divide. */
inline xscream::decimal operator+(xscream::decimal a, xscream::decimal b) { return a += b; }
inline xscream::decimal operator-(xscream::decimal a, xscream::decimal b) { return a -= b; }
inline xscream::decimal operator*(xscream::decimal a, xscream::decimal b) { return a *= b; }
inline xscream::decimal operator-(xscream::decimal a) { return xscream::decimal() - a; }

inline bool operator==(xscream::decimal a, xscream::decimal b) noexcept { return xs_decimal_compare(a, b) == 0; }
inline bool operator!=(xscream::decimal a, xscream::decimal b) noexcept { return xs_decimal_compare(a, b) != 0; }
inline bool operator<(xscream::decimal a, xscream::decimal b) noexcept { return xs_decimal_compare(a, b) < 0; }
inline bool operator<=(xscream::decimal a, xscream::decimal b) noexcept { return xs_decimal_compare(a, b) <= 0; }
inline bool operator>(xscream::decimal a, xscream::decimal b) noexcept { return xs_decimal_compare(a, b) > 0; }
inline bool operator>=(xscream::decimal a, xscream::decimal b) noexcept { return xs_decimal_compare(a, b) >= 0; }

inline std::ostream &operator<<(std::ostream &out, xs_string text) { return out << xscream::value(text); }
inline std::ostream &operator<<(std::ostream &out, xs_decimal number) { return out << xscream::to_string(number); }
inline std::ostream &operator<<(std::ostream &out, xs_date date) { return out << xscream::to_string(date); }
inline std::ostream &operator<<(std::ostream &out, xs_time time) { return out << xscream::to_string(time); }
inline std::ostream &operator<<(std::ostream &out, xs_date_time at) { return out << xscream::to_string(at); }
inline std::ostream &operator<<(std::ostream &out, xs_duration length) { return out << xscream::to_string(length); }

#endif
