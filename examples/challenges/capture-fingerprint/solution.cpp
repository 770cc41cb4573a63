#include <cstddef>
#include <cstdint>
#include <span>

constexpr std::uint64_t kFactor = 0x9e3779b97f4a7c15;
constexpr std::uint64_t kFourSteps = kFactor * kFactor * kFactor * kFactor;

std::uint64_t fingerprint(std::span<const std::uint8_t> bytes) {
  std::uint64_t a = 0, b = 0, c = 0, d = 0;
  std::size_t at = 0;
  for (; at + 4 <= bytes.size(); at += 4) {
    a = a * kFourSteps + bytes[at];  // No line here waits for another.
    b = b * kFourSteps + bytes[at + 1];
    c = c * kFourSteps + bytes[at + 2];
    d = d * kFourSteps + bytes[at + 3];
  }
  std::uint64_t hash = ((a * kFactor + b) * kFactor + c) * kFactor + d;
  for (; at < bytes.size(); ++at) hash = hash * kFactor + bytes[at];
  return hash;
}
