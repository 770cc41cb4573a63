#include <cstdint>
#include <span>

constexpr std::uint64_t kFactor = 0x9e3779b97f4a7c15;

std::uint64_t fingerprint(std::span<const std::uint8_t> bytes) {
  std::uint64_t hash = 0;
  for (const std::uint8_t byte : bytes) hash = hash * kFactor + byte;
  return hash;
}
