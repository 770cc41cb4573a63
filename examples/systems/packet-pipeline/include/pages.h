// Memory straight from the kernel, in small pages or huge ones.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <new>

namespace packets {

// Huge pages are a request: the kernel may have none, or be set to refuse.
enum class Pages : uint8_t { kDefault, kHuge };

// It starts as zeros, at the start of a huge page.
class Mapping {
 public:
  Mapping(size_t bytes, Pages pages)
      : length_(bytes + 2 * kHugePage),
        start_(mmap(nullptr, length_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (start_ == MAP_FAILED) throw std::bad_alloc();
    if (pages == Pages::kHuge) madvise(start_, length_, MADV_HUGEPAGE);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(start_, length_); }

  template <typename T>
  T* as() const {
    const size_t gap = -reinterpret_cast<uintptr_t>(start_) % kHugePage;
    return reinterpret_cast<T*>(static_cast<std::byte*>(start_) + gap);
  }

 private:
  static constexpr size_t kHugePage = size_t{2} << 20;
  size_t length_;
  void* start_;
};

}  // namespace packets
