// Messages whose size and every byte follow from their number.
#pragma once

#include <doctest/doctest.h>

#include <cstring>

#include "child.h"
#include "ipc.h"

using namespace std::chrono_literals;

inline size_t size_for(uint64_t number, size_t longest) {
  return number % 7 == 0 ? longest : 16 + number * 2654435761 % (longest - 15);
}

inline void write_numbered(std::span<std::byte> bytes, uint64_t number) {
  std::memset(bytes.data(), int(number % 251), bytes.size());
  std::memcpy(bytes.data(), &number, sizeof number);
}

inline void send_numbered(ipc::Publisher& publisher, uint64_t number) {
  write_numbered(publisher.claim(size_for(number, publisher.longest())), number);
  publisher.commit();
}

// Its number. It throws unless the message is whole.
inline uint64_t number_of(const ipc::Message& message, size_t longest) {
  uint64_t number = 0;
  std::memcpy(&number, message.bytes.data(), sizeof number);
  std::vector<std::byte> wanted(size_for(number, longest));
  write_numbered(wanted, number);
  if (message.bytes.size() == wanted.size() && std::memcmp(message.bytes.data(), wanted.data(), wanted.size()) == 0) {
    return number;
  }
  throw std::runtime_error("A message was torn.");
}

inline void await_subscribers(const ipc::Publisher& publisher, size_t count) {
  while (publisher.subscribers() < count) usleep(200);
}

// The cause of the error that it throws.
inline std::optional<ipc::Cause> cause_of(const auto& attempt) {
  try {
    attempt();
    return std::nullopt;
  } catch (const ipc::Error& error) {
    return error.cause();
  }
}
