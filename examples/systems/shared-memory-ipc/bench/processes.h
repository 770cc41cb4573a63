// Processes for a benchmark, each on a core of its own as far as there are any.
#pragma once

#include <hotpath_team.h>
#include <sys/mman.h>

#include <atomic>
#include <new>
#include <stdexcept>

#include "child.h"

// A checksum is of this many replies, so that slow links can make fewer trips.
inline constexpr uint64_t kChecked = 300;

// An object that forked children share with their parent.
template <typename T>
class Shared {
 public:
  Shared() {
    void* memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    object_ = new (memory) T();
  }
  Shared(const Shared&) = delete;
  ~Shared() { munmap(object_, sizeof(T)); }
  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }

 private:
  T* object_;
};

// Calls work(member, meet) in each. `meet()` returns when all have called it.
inline void in_processes(size_t count, const auto& work) {
  const Shared<std::atomic<size_t>> arrivals;
  const auto meet = [&] {
    // Release and acquire: whoever leaves sees all that the others did before
    // they arrived. On x86 the locked add has emptied their store buffers.
    const size_t before = arrivals->fetch_add(1, std::memory_order_release);
    const size_t everyone = (before / count + 1) * count;
    while (arrivals->load(std::memory_order_acquire) < everyone) {
      std::this_thread::yield();
    }
  };
  std::vector<Child> children;
  children.reserve(count);
  for (size_t member = 0; member < count; ++member) {
    children.emplace_back([&] {
      hotpath::pin(hotpath::cores()[member % hotpath::cores().size()]);
      try {
        work(member, meet);
      } catch (...) {
        kill(getppid(), SIGTERM);  // Or the others would wait for ever.
        throw;
      }
    });
  }
  for (Child& child : children) {
    if (!child.succeeded()) throw std::runtime_error("A process failed.");
  }
}
