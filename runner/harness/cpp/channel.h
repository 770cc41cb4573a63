// Talks to the runner over a socket, which arrives as standard input. Requests are words; answers are lines of JSON.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <string>
#include <string_view>

namespace hotpath {

// The harness keeps its own descriptors from here up, out of the snippet's way.
constexpr int kFirstPrivateDescriptor = 100;

// Moves the channel to a descriptor of its own, so that a snippet which reads its input finds it empty.
inline int channel() {
  static const int file = [] {
    const int moved = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, kFirstPrivateDescriptor);
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
    return moved;
  }();
  return file;
}

// A verb, and the numbers that follow it.
struct Request {
  std::array<char, 100> line{};

  [[nodiscard]] bool is(std::string_view verb) const { return std::string_view(line.data()).starts_with(verb); }

  // The first number has position 0. One that is missing is 0.
  [[nodiscard]] int64_t argument(int position) const {
    const char* cursor = line.data();
    for (int skipped = 0; skipped <= position; ++skipped) {
      cursor = std::strchr(cursor, ' ');
      if (cursor == nullptr) return 0;
      ++cursor;
    }
    int64_t value = 0;
    std::from_chars(cursor, cursor + std::strlen(cursor), value);
    return value;
  }
};

// Sends a line, and stops the whole process until the runner has another request for it. So a process uses no core
// outside its own turns. The process ends when the runner closes the channel. A signal handler may call this.
inline Request exchange(std::string_view line) {
  while (!line.empty()) {
    const ssize_t sent = write(channel(), line.data(), line.size());
    if (sent < 0 && errno != EINTR) _exit(1);
    if (sent > 0) line.remove_prefix(sent);
  }
  (void)std::raise(SIGSTOP);
  Request request;
  size_t size = 0;
  while (size == 0 || request.line[size - 1] != '\n') {
    const ssize_t received = read(channel(), &request.line[size], request.line.size() - 1 - size);
    if (received == 0 || (received < 0 && errno != EINTR)) _exit(0);
    if (received > 0) size += received;
  }
  return request;
}

// The same for a final answer, after which nothing that the snippet printed may be left in a buffer.
inline Request answer(const std::string& json) {
  std::cout.flush();
  (void)std::fflush(stdout);
  return exchange(json + '\n');
}

}  // namespace hotpath
