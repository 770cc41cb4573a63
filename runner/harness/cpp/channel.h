// The private line to the runner, which arrives as standard input. Requests are words; answers are lines of JSON.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <string>

namespace hotpath {

// Moves the channel to a descriptor of its own, so that a snippet which reads its input finds it empty.
inline FILE* channel() {
  static FILE* const file = [] {
    const int moved = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 100);
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
    return fdopen(moved, "r");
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

// Adds an item to the comma-separated inside of an array or object.
inline void append(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; }

inline void send(const std::string& json) {
  std::cout.flush();
  (void)std::fflush(stdout);
  dprintf(fileno(channel()), "%s\n", json.c_str());
}

}  // namespace hotpath
