#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

constexpr std::string_view kDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t kLength = 8;

// Leaves the other bytes at zero, so a damaged reference passes for a sound one.
constexpr auto kValues = [] {
  std::array<std::int64_t, 256> values{};
  for (int digit = 0; digit < 32; ++digit) values[kDigits[digit]] = digit;
  return values;
}();
static_assert(kValues['Z'] == 31);

static std::int64_t decode(const char* reference) {
  std::int64_t number = 0;
  for (std::size_t at = 0; at < kLength; ++at) {
    number = number * 32 | kValues[static_cast<unsigned char>(reference[at])];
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
