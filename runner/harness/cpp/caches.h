// Brings a process's data back into the caches after it has been stopped. A loop that is never stopped keeps its data
// there. One that had to fetch it all again in every turn would seem several times slower than it is.
//
// A signal handler calls this, so it allocates nothing. No other thread may be unmapping memory meanwhile.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hotpath {

constexpr size_t kPageBytes = 4096;
constexpr size_t kLineBytes = 64;
// A last-level cache may keep only the lines that it has seen used twice.
constexpr int kReadings = 2;
// About what the caches of a single core hold. They keep whatever they have seen once.
constexpr size_t kOwnCachesBytes = size_t{1} << 20;

// Reads those of the pages that exist, and returns how many bytes that was. It stops once it has read `most`.
inline size_t read_resident(uintptr_t from, uintptr_t to, size_t most) {
  // Far more address space than this is only reserved, as for a sparse table.
  constexpr size_t kMostPages = size_t{1} << 16;
  static std::array<unsigned char, kMostPages> resident;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives addresses as numbers.
  auto* const start = reinterpret_cast<char*>(from);
  const size_t pages = std::min((to - from) / kPageBytes, kMostPages);
  if (mincore(start, pages * kPageBytes, resident.data()) != 0) return 0;
  size_t bytes = 0;
  for (size_t page = 0; page < pages && bytes < most; ++page) {
    if ((resident[page] & 1) == 0) continue;
    const volatile char* const lines = start + page * kPageBytes;
    for (size_t at = 0; at < kPageBytes; at += kLineBytes) (void)lines[at];
    bytes += kPageBytes;
  }
  return bytes;
}

// Calls visit(from, to) for each writable stretch of memory. The kernel lists each as "55d0c0a00000-55d0c0a21000 rw-p".
template <typename Visit>
void each_writable_mapping(Visit visit) {
  static std::array<char, size_t{1} << 16> text;
  const int file = open("/proc/self/maps", O_RDONLY);
  size_t size = 0;
  for (ssize_t part = 0; (part = read(file, text.data() + size, text.size() - size)) > 0;) size += part;
  close(file);

  std::string_view rest(text.data(), size);
  for (size_t length = 0; (length = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(length + 1)) {
    const char* const start = &rest.front();
    const char* const end = start + length;
    uintptr_t from = 0;
    uintptr_t to = 0;
    const char* const dash = std::from_chars(start, end, from, 16).ptr;
    const char* const space = std::from_chars(dash + 1, end, to, 16).ptr;
    if (std::string_view(space, end).starts_with(" rw")) visit(from, to);
  }
}

inline void refill_caches(size_t most_bytes) {
  for (int reading = 0; reading < kReadings; ++reading) {
    size_t left = most_bytes;
    each_writable_mapping([&](uintptr_t from, uintptr_t to) { left -= std::min(left, read_resident(from, to, left)); });
    if (most_bytes - left <= kOwnCachesBytes) return;
  }
}

// The same for the two ends of a JVM's heap, which is the largest mapping that the JVM has.
inline void refill_caches_from_heap(size_t bottom_bytes, size_t top_bytes) {
  static uintptr_t bottom = 0;
  static uintptr_t top = 0;
  if (top == 0) {
    each_writable_mapping([](uintptr_t from, uintptr_t to) {
      if (to - from <= top - bottom) return;
      bottom = from;
      top = to;
    });
  }
  const auto in_pages = [](size_t bytes) { return std::min(bytes / kPageBytes * kPageBytes, top - bottom); };
  for (int reading = 0; reading < kReadings; ++reading) {
    read_resident(top - in_pages(top_bytes), top, top_bytes);
    read_resident(bottom, bottom + in_pages(bottom_bytes), bottom_bytes);
  }
}

}  // namespace hotpath
