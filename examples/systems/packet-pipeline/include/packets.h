// A packet's header, the key of its flow, and the rule that rewrites it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace packets {

// An IPv4 header of 20 bytes, and the first 12 of what it carries.
using Header = std::array<uint8_t, 32>;

// Up to kLongestBurst packets, which are rewritten in place.
using Burst = std::span<Header>;
inline constexpr size_t kLongestBurst = 32;

// Bit i is set if packet i had a rule. The others are left as they were.
using Hits = uint32_t;

struct Key {
  uint64_t addresses = 0;
  uint64_t ports_and_protocol = 0;
  bool operator==(const Key&) const = default;
};

inline constexpr size_t kProtocolAt = 9;
inline constexpr size_t kAddressesAt = 12;
inline constexpr size_t kPortsAt = 20;

[[gnu::always_inline]] inline Key key_of(const Header& header) {
  uint64_t addresses = 0;
  uint32_t ports = 0;
  std::memcpy(&addresses, &header[kAddressesAt], sizeof addresses);
  std::memcpy(&ports, &header[kPortsAt], sizeof ports);
  return {addresses, ports | uint64_t{header[kProtocolAt]} << 32};
}

// It has no secret, so a sender could choose keys that collide.
struct KeyHash {
  size_t operator()(const Key& key) const noexcept {
    const uint64_t mixed = fold(key.addresses, 0x9E3779B97F4A7C15);
    return fold(mixed ^ key.ports_and_protocol, 0xD6E8FEB86659FD93);
  }

  static uint64_t fold(uint64_t a, uint64_t b) {
    const __uint128_t product = __uint128_t{a} * b;
    return uint64_t(product) ^ uint64_t(product >> 64);
  }
};

// A header becomes (header & keep) | set.
struct Rule {
  Header keep{};
  Header set{};
  bool operator==(const Rule&) const = default;
};

inline uint64_t word_of(const Header& bytes, size_t nth) {
  uint64_t word = 0;
  std::memcpy(&word, &bytes[8 * nth], sizeof word);
  return word;
}

[[gnu::always_inline]] inline void rewrite(Header& header, const Header& keep,
                                           const Header& set) {
  // Not in place, or each store might change `keep` or `set`.
  std::array<uint64_t, 4> words;
  for (size_t i = 0; i < words.size(); ++i) {
    words[i] = (word_of(header, i) & word_of(keep, i)) | word_of(set, i);
  }
  for (size_t i = 0; i < words.size(); ++i) {
    std::memcpy(&header[8 * i], &words[i], sizeof words[i]);
  }
}

}  // namespace packets
