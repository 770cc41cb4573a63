// Where a FIX message ends: 8=FIX.4.4|9=LENGTH|35=...|10=CHECKSUM|
#pragma once

#include "fix_stream.h"
#include "fix_values.h"

namespace fix {

inline constexpr char kEnd = '\1';  // Of each field. Comments show it as |.
inline constexpr std::string_view kVersion = "FIX.4.4";

inline uint8_t checksum_of(std::string_view bytes) {
  uint8_t sum = 0;
  for (const char letter : bytes) sum += letter;
  return sum;
}

// A garbled message is passed over, as far as the next place where one could
// begin. That may be inside what a wrong length had claimed.
inline Frame frame(std::string_view bytes) {
  const auto garbled = [&] {
    return Frame{Frame::kGarbled, std::min(bytes.find('8', 1), bytes.size())};
  };
  constexpr size_t kLongestStart = 32, kTrailer = 7;
  if (!std::string_view("8=FIX").starts_with(bytes.substr(0, 5))) return garbled();
  const std::string_view start = bytes.substr(0, kLongestStart);
  const size_t first = start.find(kEnd);
  const size_t second = first == start.npos ? first : start.find(kEnd, first + 1);
  if (second == start.npos) {
    return start.size() < kLongestStart ? Frame{Frame::kPartial} : garbled();
  }
  const std::string_view field = start.substr(first + 1, second - first - 1);
  const auto length = field.starts_with("9=") ? whole_in(field.substr(2)) : std::nullopt;
  if (!length || start.find('=', 2) < first) return garbled();
  const size_t trailer = second + 1 + *length;
  if (trailer + kTrailer > kLongestMessage) return garbled();
  if (trailer + kTrailer > bytes.size()) return {Frame::kPartial};

  const bool sound = bytes.substr(second + 1).starts_with("35=") &&
      bytes.substr(trailer - 1).starts_with("\00110=") && bytes[trailer + 6] == kEnd &&
      whole_in(bytes.substr(trailer + 3, 3)) == checksum_of(bytes.substr(0, trailer));
  return sound ? Frame{Frame::kWhole, trailer + kTrailer} : garbled();
}

}  // namespace fix
