#include <filesystem>
#include <fstream>
#include <random>

#include "numbered.h"

using ipc::Cause;
using ipc::Received;
using ipc::Waiting;

TEST_CASE("a publisher killed at any moment is detected, tears nothing, and can be replaced") {
  constexpr uint32_t kLongest = 16'384;
  std::mt19937 random(1);
  for (const Waiting waiting : {Waiting::kSpin, Waiting::kBlock}) {
    const std::string name = fresh_name();
    const ipc::Channel channel(name, {.longest = kLongest, .slots = 16});
    ipc::Subscriber subscriber(name, waiting);
    uint64_t next = 0;
    const auto check = [&](const ipc::Message& message) { REQUIRE(number_of(message, kLongest) == next++); };
    for (uint64_t life = 1; life <= 40; ++life) {
      Child victim([&] {
        ipc::Publisher publisher(name);
        for (uint64_t i = next;; ++i) send_numbered(publisher, i);
      });
      for (uint32_t left = 1 + random() % 200; left > 0; --left) subscriber.receive(check, 60s);
      victim.signal(SIGKILL);
      Received received = Received::kMessages;
      while (received == Received::kMessages) received = subscriber.receive(check, 60s);
      REQUIRE(received == Received::kPublisherDied);
      REQUIRE(subscriber.poll(check) == 0);
      REQUIRE(subscriber.dead_publishers() == life);
    }
  }
}

TEST_CASE("half of a message is never seen, and other publishers carry on") {
  const std::string name = fresh_name();
  const ipc::Channel channel(name, {.publishers = 2});
  ipc::Subscriber subscriber(name);
  Child victim([&] {
    ipc::Publisher publisher(name);
    send_numbered(publisher, 1);
    std::memset(publisher.claim(48).data(), 0xFF, 24);
    raise(SIGKILL);
  });
  CHECK_FALSE(victim.succeeded());
  std::vector<uint64_t> got;
  const auto keep = [&](const ipc::Message& message) { got.push_back(number_of(message, 48)); };
  CHECK(subscriber.receive(keep, 60s) == Received::kMessages);
  CHECK(subscriber.receive(keep, 60s) == Received::kPublisherDied);
  CHECK(ipc::Subscriber(name).dead_publishers() == 0);
  {
    ipc::Publisher heir(name), other(name);
    send_numbered(heir, 2);
    send_numbered(other, 3);
  }
  CHECK(subscriber.receive(keep, 60s) == Received::kMessages);
  CHECK(subscriber.receive(keep, 30ms) == Received::kTimeout);  // Those two left in good order.
  CHECK(got == std::vector<uint64_t>{1, 2, 3});
}

TEST_CASE("a subscriber that is stopped holds the publisher back, and one that is dead does not") {
  const std::string name = fresh_name();
  const ipc::Channel channel(name, {.slots = 4});
  Child victim([&] {
    ipc::Subscriber subscriber(name);
    subscriber.receive([](const ipc::Message&) { raise(SIGSTOP); });
  });
  ipc::Publisher publisher(name);
  await_subscribers(publisher, 1);
  for (uint64_t i = 0; i < 4; ++i) send_numbered(publisher, i);
  CHECK(publisher.dead_subscribers() == 0);
  CHECK_FALSE(publisher.try_claim(16));
  victim.signal(SIGKILL);
  for (uint64_t i = 4; i < 100; ++i) send_numbered(publisher, i);
  CHECK(publisher.dead_subscribers() == 1);
  CHECK(publisher.subscribers() == 0);
  CHECK(ipc::detail::Segment(name).layout().blockers == 0);
}

TEST_CASE("a spinning subscriber hears of a death while another publisher keeps it busy") {
  const std::string name = fresh_name();
  const ipc::Channel channel(name, {.publishers = 2});
  ipc::Subscriber subscriber(name, Waiting::kSpin);
  const Child steady([&] {
    ipc::Publisher publisher(name);
    for (;;) {
      send_numbered(publisher, 1);
      for (int i = 0; i < 50; ++i) ipc::detail::relax();
    }
  });
  Child([&] {
    const ipc::Publisher publisher(name);
    raise(SIGKILL);
  }).succeeded();
  Received received = Received::kMessages;
  while (received == Received::kMessages) received = subscriber.receive([](const ipc::Message&) {}, 60s);
  CHECK(received == Received::kPublisherDied);
}

TEST_CASE("a forked child's copy of a channel does not remove it") {
  const std::string name = fresh_name();
  std::optional<ipc::Channel> channel(name);
  CHECK(Child([&] { channel.reset(); }).succeeded());
  CHECK_NOTHROW(ipc::Subscriber{name});
}

TEST_CASE("a stale channel is refused until it is removed, and a live one is not removed") {
  const std::string name = fresh_name();
  CHECK(cause_of([&] { ipc::Subscriber{name}; }) == Cause::kMissing);
  Child([&] {
    const ipc::Channel channel(name);
    raise(SIGKILL);
  }).succeeded();
  CHECK_THROWS_WITH(ipc::Subscriber{name}, doctest::Contains("it is stale"));
  CHECK(cause_of([&] { ipc::Publisher{name}; }) == Cause::kStale);
  CHECK(cause_of([&] { ipc::Channel{name}; }) == Cause::kStale);
  ipc::Channel::remove_stale(name);
  {
    const ipc::Channel channel(name);
    CHECK(cause_of([&] { ipc::Channel{name}; }) == Cause::kInUse);
    CHECK(cause_of([&] { ipc::Channel::remove_stale(name); }) == Cause::kInUse);
  }
  CHECK(cause_of([&] { ipc::Subscriber{name}; }) == Cause::kMissing);
}

TEST_CASE("a foreign file is refused, and left alone") {
  const std::string name = fresh_name(), model = fresh_name();
  const std::string path = ipc::detail::path_of(name);
  const ipc::Channel channel(model);
  const auto copy_with = [&](size_t at, char byte) {
    std::filesystem::copy_file(ipc::detail::path_of(model), path);
    std::fstream(path).seekp(std::streamoff(at)).put(byte);
  };
  const auto is_refused = [&](const char* why) {
    CHECK_THROWS_WITH(ipc::Subscriber{name}, doctest::Contains(why));
    CHECK(cause_of([&] { ipc::Channel{name}; }) == Cause::kForeign);
    CHECK(cause_of([&] { ipc::Channel::remove_stale(name); }) == Cause::kForeign);
    CHECK(std::filesystem::remove(path));
  };
  std::ofstream(path).flush();
  is_refused("is not a channel");
  std::filesystem::create_symlink(ipc::detail::path_of(model), path);
  is_refused("is not a channel");
  mkfifo(path.c_str(), 0600);
  is_refused("is not a channel");
  copy_with(0, 'x');
  is_refused("is not a channel");
  copy_with(offsetof(ipc::detail::Preamble, version), 9);
  is_refused("has version 9");
  copy_with(offsetof(ipc::detail::Preamble, shape.publishers), 99);
  is_refused("is damaged");
  copy_with(100, 0);
  std::filesystem::resize_file(path, 5000);
  is_refused("cut short");
  copy_with(100, 0);
  if (chown(path.c_str(), geteuid() + 1, -1) == 0) {
    is_refused("another user's");
  } else {
    MESSAGE("Skipped another user's file, as only root can make one.");
    std::filesystem::remove(path);
  }
}

TEST_CASE("a stamp that has been written over is not followed") {
  const std::string name = fresh_name();
  const ipc::Channel channel(name);
  ipc::Subscriber subscriber(name);
  // Relaxed: the same thread reads it back, and a core always sees its own stores.
  ipc::detail::Segment(name).ring(0)[0].stamp.store(ipc::detail::stamp_of(0, 60'000), std::memory_order_relaxed);
  CHECK(cause_of([&] { subscriber.poll([](const ipc::Message&) {}); }) == Cause::kForeign);
}
