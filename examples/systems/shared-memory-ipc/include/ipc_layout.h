// What is in a channel's memory. It holds no pointers, as each process sees it
// at another address, and all zeros is an empty channel.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ipc {

inline constexpr size_t kLongestMessage = 16'384;
inline constexpr size_t kMostPeers = 16;  // Of each kind.

struct Shape {
  uint32_t longest = 48;    // A message, in bytes. 48 fit one cache line.
  uint32_t slots = 1024;    // For each publisher. A power of two.
  uint32_t publishers = 1;  // At once.
};

namespace detail {

inline constexpr uint64_t kMagic = 0x4350'4968'7461'7048;
inline constexpr uint32_t kVersion = 1;
// Two cache lines, as some CPUs fetch lines in pairs.
inline constexpr size_t kApart = 128;

// Every operation on a Word states its memory order. On x86 they cost this:
// - A load is a plain `mov` in every order. So is a relaxed or a release store,
//   because x86 makes stores visible in the order of the program. The order
//   then only restrains the compiler. (AArch64 needs `ldar` and `stlr`.)
// - A seq_cst store is an `xchg`, which waits until the core's store buffer is
//   empty. Nothing weaker stops a later load from overtaking the store.
// - A read-modify-write is a locked instruction, with the same wait.
using Word = std::atomic<uint64_t>;
static_assert(Word::is_always_lock_free, "A lock would be one process's own.");

// A slot is a stamp and then the message, so that one cache line brings both.
// The stamp is the message's number and its size, and is written last.
struct alignas(16) Slot {
  Word stamp;
  Word spare;  // Nobody reads it.
  std::byte* message() { return reinterpret_cast<std::byte*>(this + 1); }
};

inline uint64_t stamp_of(uint64_t number, size_t size) {
  return (number + 1) << 16 | size;
}
inline size_t size_in(uint64_t stamp) { return stamp & 0xFFFF; }
inline bool is_for(uint64_t stamp, uint64_t number) {
  return stamp - size_in(stamp) == stamp_of(number, 0);
}

struct Preamble {
  uint64_t magic;
  uint32_t version;
  Shape shape;
};

// Odd while somebody has it. It only ever goes up.
struct alignas(kApart) Seat {
  Word turn;
  Word deaths;
};

struct alignas(kApart) Head {
  Word committed;
};

// How many of each publisher's messages a subscriber has finished with.
struct alignas(kApart) Cursors {
  std::array<Word, kMostPeers> read;
};

// The slots follow it: a ring for each publisher.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it parts the lines.
struct Layout {
  Preamble preamble;
  Word blockers;  // A bit for each subscriber that may go to sleep.
  alignas(kApart) std::atomic<uint32_t> bell;
  std::array<Seat, kMostPeers> publishers, subscribers;
  std::array<Head, kMostPeers> heads;
  std::array<Cursors, kMostPeers> cursors;
};

// Whole cache lines, but the smallest slots go two to a line.
inline size_t stride_of(const Shape& shape) {
  const size_t bytes = sizeof(Slot) + shape.longest;
  return bytes <= 32 ? 32 : (bytes + 63) / 64 * 64;
}

inline size_t bytes_of(const Shape& shape) {
  return sizeof(Layout) + stride_of(shape) * shape.slots * shape.publishers;
}

// What is wrong with it, or null.
inline const char* fault_of(const Shape& shape) {
  if (shape.longest < 1 || shape.longest > kLongestMessage) {
    return "the longest message must be from 1 to 16384 bytes";
  }
  if (!std::has_single_bit(shape.slots)) return "slots must be a power of two";
  if (shape.publishers < 1 || shape.publishers > kMostPeers) {
    return "there must be room for 1 to 16 publishers";
  }
  return bytes_of(shape) > size_t{1} << 32 ? "it would be over 4 GiB" : nullptr;
}

// One publisher's slots.
class Ring {
 public:
  Ring() = default;
  Ring(Layout& layout, const Shape& shape, size_t publisher)
      : stride_(stride_of(shape)),
        mask_(shape.slots - 1),
        start_(reinterpret_cast<std::byte*>(&layout + 1) +
               publisher * shape.slots * stride_) {}

  Slot& operator[](uint64_t number) const {
    return *reinterpret_cast<Slot*>(start_ + (number & mask_) * stride_);
  }

 private:
  size_t stride_ = 0;
  size_t mask_ = 0;
  std::byte* start_ = nullptr;
};

}  // namespace detail
}  // namespace ipc
