// The random numbers and the record of values that a challenge's trial is written with. See docs/challenges.md.
#pragma once

#include <concepts>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>

namespace hotpath {

// SplitMix64. The same seed gives the same input in the original's process and the attempt's.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // Both ends are included.
  int between(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(((next() >> 32) * count) >> 32));
  }

  bool one_in(int count) { return between(1, count) == 1; }

 private:
  std::uint64_t state_;
};

// Records named values: integers, strings, and ranges of either. While timing it keeps only a digest.
class Script {
 public:
  explicit Script(bool as_text) : as_text_(as_text) {}

  template <class Value>
  void put(std::string_view name, const Value& value) {
    if (as_text_) text_.append("\t").append(name).append(" = ");
    if constexpr (std::ranges::range<Value> && !std::convertible_to<Value, std::string_view>) {
      std::uint64_t count = 0;
      if (as_text_) {
        for (const auto& item : value) add(item, count++ > 0);
      } else {
        Script local(false);  // A local stays in registers.
        for (const auto& item : value) local.add(item, count++ > 0);
        mix(local.digest_);
      }
      mix(count);
    } else {
      add(value, false);
    }
  }

  // Text that had to be cut short still differs whenever the values do.
  [[nodiscard]] std::string line() const {
    if (!as_text_) return std::to_string(digest_);
    if (text_.size() < kMaxTextLength) return text_;
    return text_.substr(0, kMaxTextLength) + "\tdigest = " + std::to_string(digest_);
  }

 private:
  static constexpr std::size_t kMaxTextLength = 200'000;

  // The digest is timed with the answer, so no step of it waits for the one before.
  void mix(std::uint64_t bits) {
    position_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ position_) * 0xbf58476d1ce4e5b9;
    digest_ += bits ^ (bits >> 32);
  }

  [[nodiscard]] bool has_room() const { return as_text_ && text_.size() < kMaxTextLength; }

  template <std::integral Integer>
  void add(Integer value, bool needs_comma) {
    mix(static_cast<std::uint64_t>(value));
    if (has_room()) text_.append(needs_comma ? ", " : "").append(std::to_string(value));
  }

  void add(std::string_view value, bool needs_comma) {
    for (const char letter : value) mix(static_cast<unsigned char>(letter));
    mix(value.size());
    if (!has_room()) return;
    text_.append(needs_comma ? ", \"" : "\"");
    for (const char letter : value) {
      const auto code = static_cast<unsigned char>(letter);
      if (code >= ' ' && code <= '~') {
        if (letter == '"' || letter == '\\') text_ += '\\';
        text_ += letter;
      } else {
        constexpr std::string_view kHexDigits = "0123456789abcdef";
        text_ += {'\\', 'x', kHexDigits[code >> 4], kHexDigits[code & 15]};
      }
    }
    text_ += '"';
  }

  bool as_text_;
  std::uint64_t position_ = 0;
  std::uint64_t digest_ = 0;
  std::string text_;
};

}  // namespace hotpath
