// The private line to the runner, which arrives as standard input. Requests are words; answers are lines of JSON.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <string>
#include <string_view>

namespace hotpath {

// Moves the channel to a descriptor of its own, so that a snippet which reads its input finds it empty.
inline int channel() {
  static const int file = [] {
    const int moved = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 100);
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
    return moved;
  }();
  return file;
}

inline std::string quoted(const std::string& text) {
  std::string json = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') json += '\\';
    json += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return json + '"';
}

// Exact, and the same in every locale.
inline std::string digits(double value) {
  std::array<char, 400> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed).ptr};
}

inline std::string number(double value) { return std::isfinite(value) ? digits(value) : "null"; }

inline std::string truth(bool value) { return value ? "true" : "false"; }

// Adds an item to the comma-separated inside of an array or object.
inline void append(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; }

// A verb, and the numbers that follow it.
struct Request {
  std::array<char, 100> line{};

  [[nodiscard]] bool is(std::string_view verb) const { return std::string_view(line.data()).starts_with(verb); }

  [[nodiscard]] int64_t argument(int position) const {
    const char* at = line.data();
    for (int skipped = 0; skipped <= position; ++skipped) {
      at = std::strchr(at, ' ');
      if (at == nullptr) return 0;
      ++at;
    }
    int64_t value = 0;
    std::from_chars(at, at + std::strlen(at), value);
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
  for (size_t size = 0; size == 0 || request.line[size - 1] != '\n';) {
    const ssize_t received = read(channel(), &request.line[size], request.line.size() - 1 - size);
    if (received == 0 || (received < 0 && errno != EINTR)) _exit(0);
    if (received > 0) size += received;
  }
  return request;
}

inline Request answer(const std::string& json) {
  std::cout.flush();
  (void)std::fflush(stdout);
  return exchange(json + '\n');
}

}  // namespace hotpath
