// One-way links between two processes. Each is made before the fork. Then one
// side makes its `Sender`, and the other its `Receiver`.
#pragma once

#include <sys/socket.h>

#include <cstring>
#include <vector>

#include "child.h"
#include "ipc.h"

// Every byte of a message is written, and every byte is read.
inline void write_message(std::span<std::byte> message, uint64_t value) {
  for (size_t at = 0; at < message.size(); at += sizeof value) {
    std::memcpy(&message[at], &value, sizeof value);
  }
}

inline uint64_t read_message(std::span<const std::byte> message) {
  uint64_t any = 0, all = UINT64_MAX;
  for (size_t at = 0; at < message.size(); at += sizeof any) {
    uint64_t word = 0;
    std::memcpy(&word, &message[at], sizeof word);
    any |= word;
    all &= word;
  }
  if (any != all) throw std::runtime_error("A message was torn.");
  return any;
}

template <ipc::Waiting kWaiting>
struct SharedMemory {
  size_t size;
  uint32_t publishers = 1;
  std::string name = fresh_name();
  ipc::Channel channel{name, {uint32_t(size), size > 1024 ? 64U : 1024U, publishers}};

  struct Sender {
    explicit Sender(const SharedMemory& link) : size(link.size), own(link.name) {}
    void send(uint64_t value) {
      write_message(own.claim(size), value);
      own.commit();
    }
    size_t size;
    ipc::Publisher own;
  };

  struct Receiver {
    explicit Receiver(const SharedMemory& link) : own(link.name, kWaiting) {}
    uint64_t receive() {
      uint64_t value = 0;
      const auto read = [&](ipc::Message got) { value = read_message(got.bytes); };
      if (own.receive(read) == ipc::Received::kMessages) return value;
      throw std::runtime_error("The sender died.");
    }
    ipc::Subscriber own;
  };
};
using Spinning = SharedMemory<ipc::Waiting::kSpin>;
using Blocking = SharedMemory<ipc::Waiting::kBlock>;

// A system call for each message on each side, and the reader sleeps.
template <bool kSocket>
struct ThroughKernel {
  explicit ThroughKernel(size_t bytes) : size(bytes) {
    if ((kSocket ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
    const int room = 1 << 20;  // As our largest ring has, if it is allowed.
    kSocket ? setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &room, sizeof room)
            : fcntl(ends[1], F_SETPIPE_SZ, room);
  }
  ThroughKernel(const ThroughKernel&) = delete;
  ~ThroughKernel() {
    for (const int end : ends) close(end);
  }
  size_t size;
  int ends[2] = {};

  static void move_all(auto call, int end, std::span<std::byte> rest) {
    while (!rest.empty()) {
      const ssize_t moved = call(end, rest.data(), rest.size());
      if (moved <= 0) throw std::runtime_error("The link broke.");
      rest = rest.subspan(moved);
    }
  }

  struct End {
    explicit End(const ThroughKernel& link) : ends(link.ends), buffer(link.size) {}
    void send(uint64_t value) {
      write_message(buffer, value);
      move_all(write, ends[1], buffer);
    }
    uint64_t receive() {
      move_all(read, ends[0], buffer);
      return read_message(buffer);
    }
    const int* ends;
    std::vector<std::byte> buffer;
  };
  using Sender = End;
  using Receiver = End;
};
using Pipe = ThroughKernel<false>;
using UnixSocket = ThroughKernel<true>;
