#include "heap.h"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {
// Relaxed: the count guards no other memory, so no core need wait for another's stores.
std::atomic<size_t> total{0};

void* counted(void* memory, size_t bytes) {
  if (memory == nullptr) throw std::bad_alloc();
  total.fetch_add(bytes, std::memory_order_relaxed);
  return memory;
}
}  // namespace

size_t bytes_allocated() { return total.load(std::memory_order_relaxed); }

void* operator new(size_t bytes) { return counted(std::malloc(bytes), bytes); }
void* operator new(size_t bytes, std::align_val_t alignment) {
  return counted(std::aligned_alloc(size_t(alignment), bytes), bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { std::free(memory); }
