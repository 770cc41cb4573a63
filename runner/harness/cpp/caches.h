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
constexpr size_t kCacheLineBytes = 64;
// A last-level cache may keep only the lines that it has seen used twice.
constexpr int kTimesToRead = 2;
// About what the caches of a single core hold. They keep whatever they have seen once.
constexpr size_t kCoreCacheBytes = size_t{1} << 20;

// Reads those of the pages that exist, and returns how many bytes that was. It stops once it has read `max_bytes`.
inline size_t read_resident(uintptr_t from, uintptr_t to, size_t max_bytes) {
  // Far more address space than this is only reserved, as for a sparse table.
  constexpr size_t kMaxPages = size_t{1} << 16;
  static std::array<unsigned char, kMaxPages> resident;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives addresses as numbers.
  auto* const start = reinterpret_cast<char*>(from);
  const size_t pages = std::min((to - from) / kPageBytes, kMaxPages);
  if (mincore(start, pages * kPageBytes, resident.data()) != 0) return 0;
  size_t bytes = 0;
  for (size_t page = 0; page < pages && bytes < max_bytes; ++page) {
    if ((resident[page] & 1) == 0) continue;
    const volatile char* const lines = start + page * kPageBytes;
    for (size_t offset = 0; offset < kPageBytes; offset += kCacheLineBytes) (void)lines[offset];
    bytes += kPageBytes;
  }
  return bytes;
}

// Calls visit(from, to) for each writable stretch of memory. The kernel lists each as "55d0c0a00000-55d0c0a21000 rw-p".
template <typename Visit>
void for_each_writable_mapping(Visit visit) {
  static std::array<char, size_t{1} << 16> text;
  const int file = open("/proc/self/maps", O_RDONLY);
  size_t size = 0;
  while (true) {
    const ssize_t received = read(file, text.data() + size, text.size() - size);
    if (received <= 0) break;
    size += received;
  }
  close(file);

  std::string_view rest(text.data(), size);
  while (true) {
    const size_t length = rest.find('\n');
    if (length == std::string_view::npos) break;
    const char* const start = &rest.front();
    const char* const end = start + length;
    uintptr_t from = 0;
    uintptr_t to = 0;
    const char* const dash = std::from_chars(start, end, from, 16).ptr;
    const char* const space = std::from_chars(dash + 1, end, to, 16).ptr;
    if (std::string_view(space, end).starts_with(" rw")) visit(from, to);
    rest.remove_prefix(length + 1);
  }
}

// Reads the process's writable memory, up to `max_bytes` of it.
inline void refill_caches(size_t max_bytes) {
  for (int repeat = 0; repeat < kTimesToRead; ++repeat) {
    size_t bytes_left = max_bytes;
    for_each_writable_mapping([&](uintptr_t from, uintptr_t to) {
      const size_t bytes_read = read_resident(from, to, bytes_left);
      bytes_left -= std::min(bytes_left, bytes_read);
    });
    const size_t total_bytes = max_bytes - bytes_left;
    if (total_bytes <= kCoreCacheBytes) return;
  }
}

// The same for the two ends of a JVM's heap, which is the largest mapping that the JVM has.
inline void refill_caches_from_heap(size_t bottom_bytes, size_t top_bytes) {
  static uintptr_t bottom = 0;
  static uintptr_t top = 0;
  if (top == 0) {
    for_each_writable_mapping([](uintptr_t from, uintptr_t to) {
      if (to - from <= top - bottom) return;
      bottom = from;
      top = to;
    });
  }
  const auto whole_pages = [](size_t bytes) { return std::min(bytes / kPageBytes * kPageBytes, top - bottom); };
  for (int repeat = 0; repeat < kTimesToRead; ++repeat) {
    read_resident(top - whole_pages(top_bytes), top, top_bytes);
    read_resident(bottom, bottom + whole_pages(bottom_bytes), bottom_bytes);
  }
}

}  // namespace hotpath
