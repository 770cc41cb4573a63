#include <hotpath_team.h>
#include <immintrin.h>

#include <array>
#include <atomic>
#include <string>

constexpr size_t kSlots = 1024;

// kCached: look at the other side's index only when the last look says that
// the ring is full, or empty. kBatch: publish only every so many items.
template <bool kCached, size_t kBatch>
class Ring {
 public:
  bool push(long item) {
    Side& own = producer_;
    if (!kCached || own.at - own.other == kSlots) {
      own.other = read_.load(std::memory_order_acquire);
      if (own.at - own.other == kSlots) return false;
    }
    slots_[own.at++ % kSlots] = item;
    if (own.at % kBatch == 0) flush();
    return true;
  }

  void flush() { written_.store(producer_.at, std::memory_order_release); }

  bool pop(long& item) {
    Side& own = consumer_;
    if (!kCached || own.at == own.other) {
      own.other = written_.load(std::memory_order_acquire);
      if (own.at == own.other) return false;
    }
    item = slots_[own.at++ % kSlots];
    if (own.at % kBatch == 0) read_.store(own.at, std::memory_order_release);
    return true;
  }

 private:
  struct alignas(64) Side {  // What one thread keeps to itself.
    size_t at = 0;
    size_t other = 0;  // The other side's index, when it last looked.
  };
  Side producer_, consumer_;
  alignas(64) std::atomic<size_t> written_ = 0;
  alignas(64) std::atomic<size_t> read_ = 0;
  alignas(64) std::array<long, kSlots> slots_{};
};

constexpr long kItems = 500'000;

template <typename Queue>
void take_turn(const std::string& name) {
  Queue queue;
  uint64_t seen = 0;
  const auto produce = [&] {
    for (long item = 0; item < kItems; ++item) {
      while (!queue.push(item)) _mm_pause();
    }
    queue.flush();  // The last batch may be short.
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
  for (int turn = 0; turn < 10; ++turn) {
    take_turn<Ring<false, 1>>("AlwaysLooks");
    take_turn<Ring<true, 1>>("Cached");
    take_turn<Ring<true, 64>>("Batched");
  }
}
