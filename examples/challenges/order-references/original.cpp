#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

constexpr std::string_view kDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t kLength = 8;

// Gives -1 for a damaged reference.
static std::int64_t decode(const char* reference) {
  std::int64_t number = 0;
  for (std::size_t at = 0; at < kLength; ++at) {
    const std::size_t digit = kDigits.find(reference[at]);
    if (digit == std::string_view::npos) return -1;
    number = number * 32 + static_cast<std::int64_t>(digit);
  }
  return number;
}

std::int64_t highest_reference(std::string_view text) {
  std::int64_t highest = -1;
  for (std::size_t at = 0; at < text.size(); at += kLength) {
    highest = std::max(highest, decode(&text[at]));
  }
  return highest;
}
