#include <hotpath_team.h>
#include <immintrin.h>

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <string>

template <size_t kSlots>  // A power of two, so that % is quick.
class Ring {
 public:
  // Only the producer calls this.
  [[gnu::noinline]] bool push(long item) {
    const size_t at = written_.load(std::memory_order_relaxed);
    if (at - read_.load(std::memory_order_acquire) == kSlots) return false;
    slots_[at % kSlots] = item;
    written_.store(at + 1, std::memory_order_release);  // Publishes it.
    return true;
  }

  // Only the consumer calls this.
  [[gnu::noinline]] bool pop(long& item) {
    const size_t at = read_.load(std::memory_order_relaxed);
    if (at == written_.load(std::memory_order_acquire)) return false;
    item = slots_[at % kSlots];
    read_.store(at + 1, std::memory_order_release);  // Frees the slot.
    return true;
  }

 private:
  alignas(64) std::atomic<size_t> written_ = 0;  // These two only ever grow.
  std::atomic<size_t> read_ = 0;
  alignas(64) std::array<long, kSlots> slots_{};
};

class Locked {  // The usual way, with the same limit on its length.
 public:
  bool push(long item) {
    const std::lock_guard lock(mutex_);
    if (items_.size() == 1024) return false;
    items_.push_back(item);
    return true;
  }

  bool pop(long& item) {
    const std::lock_guard lock(mutex_);
    if (items_.empty()) return false;
    item = items_.front();
    items_.pop_front();
    return true;
  }

 private:
  std::mutex mutex_;
  std::deque<long> items_;
};

constexpr long kItems = 200'000;

template <typename Queue>
void take_turn(const std::string& name) {
  Queue queue;
  uint64_t seen = 0;
  const auto produce = [&] {
    for (long item = 0; item < kItems; ++item) {
      while (!queue.push(item)) _mm_pause();
    }
  };
  const auto consume = [&] {
    uint64_t hash = 0;  // It depends on the order of the items too.
    for (long i = 0, item = 0; i < kItems; ++i) {
      while (!queue.pop(item)) _mm_pause();
      hash = 31 * hash + item;
    }
    seen = hash;
  };
  const int64_t ns = hotpath::team(
      2, [&](int member) { member == 0 ? produce() : consume(); });
  hotpath::time(name, double(ns) / kItems);
  hotpath::checksum(name, seen);
}

int main() {
  for (int turn = 0; turn < 8; ++turn) {
    take_turn<Locked>("Locked");
    take_turn<Ring<1024>>("Ring");
  }
}
