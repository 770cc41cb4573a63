// What a challenge's trial is written with. See docs/challenges.md.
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
    std::uint64_t bits = (state_ += 0x9e3779b97f4a7c15);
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

// Takes down named values: integers, strings, and ranges of either. While timing it keeps only a digest.
class Script {
 public:
  explicit Script(bool in_words) : in_words_(in_words) {}

  template <class Value>
  void put(std::string_view name, const Value& value) {
    if (in_words_) text_.append("\t").append(name).append(" = ");
    if constexpr (std::ranges::range<Value> && !std::convertible_to<Value, std::string_view>) {
      std::uint64_t count = 0;
      if (in_words_) {
        for (const auto& item : value) add(item, count++ > 0);
      } else {
        Script rest(false);  // A local stays in registers.
        for (const auto& item : value) rest.add(item, count++ > 0);
        mix(rest.digest_);
      }
      mix(count);
    } else {
      add(value, false);
    }
  }

  // Text that had to be cut short still differs whenever the values do.
  [[nodiscard]] std::string line() const {
    if (!in_words_) return std::to_string(digest_);
    return text_.size() < kMostText ? text_ : text_.substr(0, kMostText) + "\tdigest = " + std::to_string(digest_);
  }

 private:
  static constexpr std::size_t kMostText = 200'000;

  // The digest is timed with the answer, so no step of it waits for the one before.
  void mix(std::uint64_t bits) {
    bits = (bits ^ (place_ += 0x9e3779b97f4a7c15)) * 0xbf58476d1ce4e5b9;
    digest_ += bits ^ (bits >> 32);
  }

  [[nodiscard]] bool has_room() const { return in_words_ && text_.size() < kMostText; }

  template <std::integral Integer>
  void add(Integer value, bool follows) {
    mix(static_cast<std::uint64_t>(value));
    if (has_room()) text_.append(follows ? ", " : "").append(std::to_string(value));
  }

  void add(std::string_view value, bool follows) {
    for (const char letter : value) mix(static_cast<unsigned char>(letter));
    mix(value.size());
    if (!has_room()) return;
    text_.append(follows ? ", \"" : "\"");
    for (const char letter : value) {
      const auto code = static_cast<unsigned char>(letter);
      if (code >= ' ' && code <= '~') {
        if (letter == '"' || letter == '\\') text_ += '\\';
        text_ += letter;
      } else {
        text_ += {'\\', 'x', "0123456789abcdef"[code >> 4], "0123456789abcdef"[code & 15]};
      }
    }
    text_ += '"';
  }

  bool in_words_;
  std::uint64_t place_ = 0;
  std::uint64_t digest_ = 0;
  std::string text_;
};

}  // namespace hotpath
