#include "trip.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <iostream>
#include <random>
#include <thread>
#include <utility>

namespace {

using Vector = std::vector<std::int32_t>;

// The operations of Kapfhammer's comparison of sockets and XML-RPC. His slides give their shapes, and the work is ours.
// Both ends hold `table`. The result may be left in `out`.
struct Operation {
  const char *name;
  bool takes_vector, gives_vector;
  Integers (*work)(Integers argument, Integers table, Vector &out);
};

Integers just(std::integral auto number, Vector &out) { return out = {static_cast<std::int32_t>(number)}; }

Integers position_in_table(Integers argument, Integers table, Vector &out) {
  return just(std::ranges::find(table, argument[0]) - table.begin(), out);
}

// For each number from 0, its least prime factor, or 0 if it is no product.
Integers least_factors(Integers argument, Integers, Vector &out) {
  auto count = static_cast<std::size_t>(argument[0]);
  out.assign(count, 0);
  for (std::size_t prime = 2; prime * prime < count; prime++) {
    for (std::size_t product = prime * prime; !out[prime] && product < count; product += prime) {
      if (!out[product]) out[product] = static_cast<std::int32_t>(prime);
    }
  }
  return out;
}

Integers common_divisor(Integers argument, Integers, Vector &out) {
  std::int32_t divisor = 0;
  for (std::int32_t number : argument) {
    while (divisor && number % divisor) number = std::exchange(divisor, number % divisor);
    if (!divisor) divisor = number;
  }
  return just(std::abs(divisor), out);
}

Integers reversed(Integers argument, Integers, Vector &out) {
  out.assign(argument.rbegin(), argument.rend());
  return out;
}

constexpr Operation operations[] = {
    {"SS", false, false, [](Integers argument, Integers, Vector &) { return argument; }},
    {"SV", false, true, [](Integers, Integers table, Vector &) { return table; }},
    {"VS", true, false, [](Integers argument, Integers, Vector &out) { return just(argument.size(), out); }},
    {"VV", true, true, [](Integers argument, Integers, Vector &) { return argument; }},
    {"FIND", false, false, position_in_table},
    {"FACT", false, true, least_factors},
    {"GCD", true, false, common_divisor},
    {"REV", true, true, reversed}};

const Operation &operation_named(std::string_view name) {
  const Operation *found = std::ranges::find(operations, name, &Operation::name);
  require(found != std::end(operations), "there is no such operation");
  return *found;
}

// Multiples of 6 from the whole range of an int.
Vector random_table(std::size_t length) {
  std::mt19937 dice(1);
  Vector table(length);
  for (std::int32_t &number : table) number = static_cast<std::int32_t>(dice()) / 6 * 6;
  return table;
}

class Socket {
 public:
  explicit Socket(int descriptor = socket(AF_INET, SOCK_STREAM, 0)) : descriptor_(descriptor) {
    int on = 1;
    require(!setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "cannot make a socket");
  }
  Socket(const Socket &) = delete;
  ~Socket() { close(descriptor_); }

  // Connects this one on loopback, and returns the descriptor of the other end.
  int connect_to_new_peer() {
    Socket listener;
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    socklen_t size = sizeof address;
    require(!bind(listener.descriptor_, generic, size) && !listen(listener.descriptor_, 1) &&
                !getsockname(listener.descriptor_, generic, &size) && !connect(descriptor_, generic, size),
            "cannot connect on loopback");
    return accept(listener.descriptor_, nullptr, nullptr);
  }

  void hang_up() { shutdown(descriptor_, SHUT_RDWR); }

  bool send(std::string_view message) {
    std::uint64_t size = message.size();
    iovec parts[] = {{&size, sizeof size}, {const_cast<char *>(message.data()), message.size()}};
    msghdr both{};
    both.msg_iov = parts;
    both.msg_iovlen = std::size(parts);
    return sendmsg(descriptor_, &both, MSG_NOSIGNAL) == static_cast<ssize_t>(sizeof size + size);
  }

  // Nothing, once the other end has hung up. Only one message is under way at a time.
  std::optional<std::string_view> receive() {
    std::uint64_t size = 0;
    for (std::size_t held = 0; held < sizeof size + size;) {
      buffer_.resize(std::max(buffer_.size(), sizeof size + size));
      ssize_t count = recv(descriptor_, buffer_.data() + held, buffer_.size() - held, 0);
      if (count <= 0) return std::nullopt;
      held += static_cast<std::size_t>(count);
      if (held >= sizeof size) std::memcpy(&size, buffer_.data(), sizeof size);
    }
    return std::string_view(buffer_.data() + sizeof size, size);
  }

 private:
  int descriptor_;
  std::vector<char> buffer_;
};

// On two cores, the time that an idle one takes to wake would hide the differences. Later threads inherit this.
void stay_on_this_core() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(static_cast<unsigned>(sched_getcpu()), &cores);
  require(!sched_setaffinity(0, sizeof cores, &cores), "cannot stay on one core");
}

class Trip final : public Task {
 public:
  Trip(const Operation &operation, std::size_t length, std::unique_ptr<Codec> client, std::unique_ptr<Codec> server)
      : operation_(operation), table_(random_table(length)), client_(std::move(client)), server_(std::move(server)) {
    std::int32_t single = operation.gives_vector ? static_cast<std::int32_t>(length) : table_.back();
    argument_ = operation.takes_vector ? table_ : Vector{single};
    stay_on_this_core();
    thread_ = std::jthread([this] { serve(); });
  }

  ~Trip() override { near_.hang_up(); }

  bool run() override {
    std::string_view call = client_->encode(call_shape(), argument_);
    std::optional<std::string_view> response = near_.send(call) ? near_.receive() : std::nullopt;
    if (!response) return false;
    result_ = client_->decode(result_shape(), *response);
    bytes_ = call.size() + response->size();
    return true;
  }

  // Some results would hide a damaged argument, so one more call compares what the server has read.
  void check(Checker &) override {
    Vector out;
    compares_ = true;
    require(run(), "the server gets another argument");
    compares_ = false;
    require(std::ranges::equal(result_, operation_.work(argument_, table_, out)), "the client gets another result");
  }

  std::size_t bytes() const override { return bytes_; }

 private:
  Shape call_shape() const { return {operation_.name, operation_.takes_vector}; }
  Shape result_shape() const { return {nullptr, operation_.gives_vector}; }

  void serve() {
    try {
      for (Vector out; std::optional<std::string_view> call = far_.receive();) {
        Integers argument = server_->decode(call_shape(), *call);
        if (compares_ && !std::ranges::equal(argument, argument_)) break;
        if (!far_.send(server_->encode(result_shape(), operation_.work(argument, table_, out)))) break;
      }
    } catch (const std::exception &error) {
      std::cerr << "measure: error: in the server: " << error.what() << '\n';
    }
    far_.hang_up();
  }

  const Operation &operation_;
  Vector table_, argument_;
  std::unique_ptr<Codec> client_, server_;
  Socket near_, far_{near_.connect_to_new_peer()};
  Integers result_;
  std::size_t bytes_ = 0;
  std::atomic<bool> compares_ = false;
  std::jthread thread_; // last, so that it ends first
};

} // namespace

std::unique_ptr<Task> make_trip(const Setup &setup, std::unique_ptr<Codec> client, std::unique_ptr<Codec> server) {
  std::size_t space = setup.argument.find(' ');
  return std::make_unique<Trip>(operation_named(setup.argument.substr(0, space)),
                                std::stoul(setup.argument.substr(space + 1)), std::move(client), std::move(server));
}
