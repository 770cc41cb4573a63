#include <hotpath.h>

#include <random>
#include <vector>

constexpr int kLines = 2048;  // The order path's data, for all stocks.

struct alignas(64) Line {
  const Line* next;
};

[[gnu::noinline]] const Line* path(const Line* line, int lines) {
  for (int i = 0; i < lines; ++i) line = line->next;
  return line;
}

// One signal, which arrives at `due`. Until then the thread polls, and
// between polls it warms that many lines. Returns the order's last line.
const Line* react(const std::vector<Line>& data, int warmed_at_a_time,
                  int64_t due, hotpath::Latency& latency) {
  static const Line* warming = data.data();
  while (hotpath::now() < due) {
    warming = path(warming, warmed_at_a_time);  // Blind to the signal.
  }
  const Line* last = path(data.data(), 12);
  latency.record(hotpath::now() - due);
  return last;
}

int main() {
  std::vector<Line> data(kLines);
  for (int i = 0; i < kLines; ++i) {
    data[i].next = &data[(5 * i + 77) % kLines];  // One tour of them all.
  }
  std::mt19937 random(42);
  hotpath::Latency none("NoWarming"), sips("InSips"), all("AllAtOnce");
  const auto take_turn = [&](const char* name, int lines, auto& latency) {
    uint64_t ends = 0;
    for (int signal = 0; signal < 500; ++signal) {
      const int64_t due = hotpath::now() + 10'000 + random() % 10'000;
      ends += react(data, lines, due, latency) - data.data();
    }
    hotpath::checksum(name, ends);
  };
  for (int turn = 0; turn < 10; ++turn) {
    take_turn("NoWarming", 0, none);
    take_turn("InSips", 12, sips);
    take_turn("AllAtOnce", kLines, all);
  }
  for (auto* latency : {&none, &sips, &all}) latency->report();
}
