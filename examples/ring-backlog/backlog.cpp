#include <hotpath_team.h>
#include <immintrin.h>

#include <string>

#include "ring.h"

constexpr int kPrices = 20'000;
constexpr int64_t kArrivalNs = 1000;  // A price arrives every microsecond,
constexpr int64_t kWorkNs = 1250;     // and takes longer than that to handle.

void spin_until(int64_t time) {
  while (hotpath::now() < time) continue;
}

// If the ring is full, a price is dropped: a newer one will soon be along.
template <size_t kSlots>
void run(const std::string& name) {
  Ring<kSlots> ring;
  hotpath::Latency age(name);
  int dropped = 0;
  int handled = 0;
  const auto produce = [&] {
    const int64_t start = hotpath::now();
    for (int i = 0; i < kPrices; ++i) {
      spin_until(start + i * kArrivalNs);
      if (!ring.push(start + i * kArrivalNs)) ++dropped;
    }
    while (!ring.push(0)) _mm_pause();  // The end.
  };
  const auto consume = [&] {
    for (long arrived = 0;; ++handled) {
      while (!ring.pop(arrived)) _mm_pause();
      if (arrived == 0) return;
      const int64_t now = hotpath::now();
      age.record(now - arrived);
      spin_until(now + kWorkNs);
    }
  };
  hotpath::team(2, [&](int member) { member == 0 ? produce() : consume(); });
  age.report();
  hotpath::Plot{"Dropped", "Slots", "Prices dropped (%)"}.add(
      "Dropped", kSlots, 100.0 * dropped / kPrices);
  hotpath::checksum(name, handled + dropped);
}

int main() {
  run<16>("Slots16");
  run<1024>("Slots1024");
  run<16'384>("Slots16384");
}
