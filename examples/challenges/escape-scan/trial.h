#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  static constexpr int kMostFound = 100'000;
  std::string text;
  std::vector<int> found;

  Trial(hotpath::Dice& dice, int size) : text(size + sizeof(std::uint64_t), ' '), found(std::min(size, kMostFound)) {
    for (int at = 0; at < size; at += sizeof(std::uint64_t)) {
      const std::uint64_t letters = (dice.next() & 0x0f0f0f0f0f0f0f0f) + 0x6161616161616161;  // From a to p.
      std::memcpy(&text[at], &letters, sizeof letters);
    }
    text.resize(size);
    // Odd bytes are common in a short input, so that the check meets every kind.
    constexpr unsigned char kOdd[] = {0, '\n', 31, '"', '"', '\\', ' ', '!', 127, 128, 0xa2, 0xc3, 0xdc, 255};
    for (int left = size <= 1000 ? 1 + size / 4 : size / 2000; left > 0 && size > 0; --left) {
      const int at = dice.between(0, size - 1);
      text[at] = static_cast<char>(kOdd[dice.between(0, sizeof kOdd - 1)]);
    }
  }

  void describe(hotpath::Script& given) const { given.put("text", text); }

  void run(hotpath::Script& answer) {
    const int count = find_escapes(text, found.data());
    answer.put("count", count);
    answer.put("found", std::span(found).first(std::clamp(count, 0, static_cast<int>(found.size()))));
  }
};
