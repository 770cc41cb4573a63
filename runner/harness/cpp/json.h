// Writes the few kinds of JSON value that the harness's answers need.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace hotpath {

// Control characters become spaces.
inline std::string json_string(const std::string& text) {
  std::string json = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') json += '\\';
    const bool is_control = static_cast<unsigned char>(letter) < ' ';
    json += is_control ? ' ' : letter;
  }
  return json + '"';
}

// With no exponent, and the same in every locale.
inline std::string exact_digits(double value) {
  std::array<char, 400> text{};  // Enough for any double.
  char* const end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed).ptr;
  return {text.data(), end};
}

inline std::string json_number(double value) { return std::isfinite(value) ? exact_digits(value) : "null"; }

inline std::string json_bool(bool value) { return value ? "true" : "false"; }

// Adds an item to the comma-separated inside of an array or object.
inline void append_item(std::string& list, const std::string& item) {
  if (!list.empty()) list += ',';
  list += item;
}

}  // namespace hotpath
