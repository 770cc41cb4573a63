#include <hotpath_team.h>

#include <atomic>
#include <string>

constexpr int kTicks = 15'000;
constexpr int64_t kGapNs = 10'000;

void spin_until(int64_t time) {
  while (hotpath::now() < time) continue;
}

// It does nothing but watch the clock, and notes how late it sees each tick.
[[gnu::noinline]] int watch(hotpath::Latency& lateness) {
  const int64_t start = hotpath::now();
  int tick = 0;
  for (; tick < kTicks; ++tick) {
    spin_until(start + tick * kGapNs);
    lateness.record(hotpath::now() - (start + tick * kGapNs));
  }
  return tick;
}

// A modest neighbour, such as a logger: 0.2 ms of work, then 1 ms asleep.
void chores(const std::atomic<bool>& finished) {
  while (!finished) {
    spin_until(hotpath::now() + 200'000);
    usleep(1000);
  }
}

void take_turn(const std::string& name, int watcher, int neighbour) {
  hotpath::Latency lateness(name);
  std::atomic<bool> finished = false;
  hotpath::team_on({watcher, neighbour}, [&](int member) {
    if (member == 1) return chores(finished);
    hotpath::checksum(name, watch(lateness));
    finished = true;
  });
  lateness.report();
}

int main() {
  const std::vector<int>& cores = hotpath::cores();
  for (int turn = 0; turn < 2; ++turn) {
    take_turn("SharedCore", cores.back(), cores.back());
    take_turn("OwnCore", cores.back(), cores.front());
  }
}
