#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "numbered.h"

using ipc::Received;
using ipc::Waiting;

namespace {

// Each subscriber is a process, and fails unless it gets every message whole and in its publisher's order.
void mesh(ipc::Shape shape, size_t subscribers, Waiting waiting, uint64_t each) {
  const std::string name = fresh_name();
  const ipc::Channel channel(name, shape);
  const auto publish = [&](uint64_t id) {
    ipc::Publisher publisher(name);
    await_subscribers(publisher, subscribers);
    for (uint64_t i = 0; i < each; ++i) send_numbered(publisher, id * each + i);
  };
  const auto subscribe = [&] {
    ipc::Subscriber subscriber(name, waiting);
    std::vector<uint64_t> next(shape.publishers);
    uint64_t left = shape.publishers * each;
    const auto check = [&](const ipc::Message& message) {
      const uint64_t number = number_of(message, shape.longest);
      if (number % each != next.at(number / each)++) throw std::runtime_error("Lost or reordered.");
      --left;
    };
    while (left > 0) {
      if (subscriber.receive(check, 60s) != Received::kMessages) throw std::runtime_error("Nothing came.");
    }
    if (subscriber.poll(check) > 0) throw std::runtime_error("One came twice.");
  };
  std::vector<Child> children;
  children.reserve(shape.publishers + subscribers);
  for (size_t i = 0; i < subscribers; ++i) children.emplace_back(subscribe);
  for (uint64_t id = 0; id < shape.publishers; ++id) children.emplace_back([&] { publish(id); });
  for (Child& child : children) REQUIRE(child.succeeded());
}

}  // namespace

TEST_CASE("one to one, from 16 B to 16 KiB, spinning and blocking") {
  for (const Waiting waiting : {Waiting::kSpin, Waiting::kBlock}) {
    mesh({.longest = 16, .slots = 256}, 1, waiting, 100'000);
    mesh({.longest = 16'384, .slots = 64}, 1, waiting, 10'000);
  }
  mesh({.longest = 100, .slots = 1}, 1, Waiting::kBlock, 3000);
}

TEST_CASE("six by six, and the most that a channel takes") {
  mesh({.longest = 2000, .slots = 32, .publishers = 6}, 6, Waiting::kBlock, 3000);
  mesh({.longest = 64, .slots = 64, .publishers = 16}, 16, Waiting::kBlock, 300);
  mesh({.longest = 200, .slots = 1024, .publishers = 2}, 2, Waiting::kSpin, 10'000);
}

TEST_CASE("a slow subscriber holds the publisher back, and loses nothing") {
  const std::string name = fresh_name();
  const ipc::Channel channel(name, {.slots = 4});
  ipc::Publisher publisher(name);
  ipc::Subscriber quick(name), slow(name);
  std::vector<uint64_t> got;
  const auto keep = [&](const ipc::Message& message) { got.push_back(number_of(message, 48)); };
  for (uint64_t i = 0; i < 4; ++i) {
    send_numbered(publisher, i);
    CHECK(quick.poll([](const ipc::Message&) {}) == 1);
  }
  CHECK_FALSE(publisher.try_claim(16));
  CHECK_THROWS(slow.poll([](const ipc::Message&) { throw std::domain_error("not now"); }));
  CHECK_FALSE(publisher.try_claim(16));
  slow.poll(keep);
  CHECK(publisher.try_claim(16));
  send_numbered(publisher, 4);
  while (slow.receive(keep, 1ms) == Received::kMessages) continue;
  CHECK(got == std::vector<uint64_t>{0, 1, 2, 3, 4});
}

TEST_CASE("one who joins amid a flood gets an unbroken run") {
  const std::string name = fresh_name();
  const ipc::Channel channel(name, {.longest = 200, .slots = 8});
  const Child flood([&] {
    ipc::Publisher publisher(name);
    for (uint64_t i = 0;; ++i) send_numbered(publisher, i);
  });
  for (int joins = 0; joins < 500; ++joins) {
    ipc::Subscriber subscriber(name);
    std::vector<uint64_t> got;
    const auto keep = [&](const ipc::Message& message) { got.push_back(number_of(message, 200)); };
    while (got.size() < 30) REQUIRE(subscriber.receive(keep, 60s) == Received::kMessages);
    for (size_t i = 0; i < got.size(); ++i) REQUIRE(got[i] == got[0] + i);
  }
}

TEST_CASE("a message is read where it was written, and only once committed") {
  const std::string name = fresh_name();
  const ipc::Channel channel(name);
  ipc::Publisher publisher(name);
  ipc::Subscriber subscriber(name);
  const std::span<std::byte> room = publisher.claim(16);
  CHECK(subscriber.receive([](const ipc::Message&) {}, 1ms) == Received::kTimeout);
  publisher.commit();
  room[15] = std::byte{7};  // Against the rules, to show that nothing was copied.
  CHECK(subscriber.poll([](const ipc::Message& message) { CHECK(message.bytes[15] == std::byte{7}); }) == 1);
}

TEST_CASE("past a limit, it refuses") {
  const std::string name = fresh_name();
  for (const char* bad : {"", "a/b", "..", "a b", "é"}) {
    CHECK(cause_of([&] { ipc::Channel{bad}; }) == ipc::Cause::kInvalid);
  }
  for (const ipc::Shape bad : {ipc::Shape{.longest = 16'385}, ipc::Shape{.slots = 12}, ipc::Shape{.publishers = 17},
                               ipc::Shape{.longest = 16'384, .slots = 1U << 31}}) {
    CHECK(cause_of([&] { ipc::Channel{name, bad}; }) == ipc::Cause::kInvalid);
  }
  const ipc::Channel channel(name);
  ipc::Publisher publisher(name);
  CHECK_THROWS_WITH(publisher.claim(49), doctest::Contains("too long"));
  CHECK_THROWS_WITH(publisher.commit(), doctest::Contains("nothing has been claimed"));
  CHECK(cause_of([&] { ipc::Publisher{name}; }) == ipc::Cause::kFull);
  std::array<std::optional<ipc::Subscriber>, ipc::kMostPeers> subscribers;
  for (auto& each : subscribers) each.emplace(name);
  CHECK(cause_of([&] { ipc::Subscriber{name}; }) == ipc::Cause::kFull);
  subscribers[3].reset();
  CHECK_NOTHROW(ipc::Subscriber{name});
  CHECK(publisher.dead_subscribers() == 0);
}
