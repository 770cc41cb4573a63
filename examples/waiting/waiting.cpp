#include <hotpath_team.h>
#include <immintrin.h>

#include <atomic>
#include <ctime>
#include <random>
#include <string>

#include "mailbox.h"

[[gnu::noinline]] void spin(Mailbox& box, int number) {
  while (!box.has(number)) _mm_pause();
}

void yield(Mailbox& box, int number) {
  while (!box.has(number)) sched_yield();
}

void nap(Mailbox& box, int number) {
  while (!box.has(number)) usleep(50);
}

void block(Mailbox& box, int number) { box.sleep_until(number); }

void hybrid(Mailbox& box, int number) {
  const int64_t give_up_at = hotpath::now() + 50'000;
  while (!box.has(number)) {
    if (hotpath::now() > give_up_at) return box.sleep_until(number);
    _mm_pause();
  }
}

double cpu_ns() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec * 1e9 + used.tv_nsec;
}

constexpr int kMessages = 201;

// Each message is sent about `gap_us` after the last was received.
void measure(const std::string& name, void (*wait)(Mailbox&, int), int gap_us) {
  Mailbox box;
  alignas(64) std::atomic<int> received = 0;
  std::vector<int64_t> delays(kMessages);
  double cpu = 0;
  const auto send = [&] {
    std::minstd_rand random(42);
    for (int number = 1; number <= kMessages; ++number) {
      const int64_t due = hotpath::now() + gap_us * (750 + random() % 500);
      while (hotpath::now() < due) continue;
      box.sent_at = hotpath::now();
      box.post(number);
      while (received != number) _mm_pause();
    }
  };
  const auto receive = [&] {
    const double before = cpu_ns();
    for (int number = 1; number <= kMessages; ++number) {
      wait(box, number);
      delays[number - 1] = hotpath::now() - box.sent_at;
      received = box.posted.load();
    }
    cpu = cpu_ns() - before;
  };
  const int64_t ns =
      hotpath::team(2, [&](int member) { member == 0 ? send() : receive(); });

  std::ranges::sort(delays);
  const std::string x = "Time between messages (µs)";
  hotpath::Plot{"Delay", x, "Median delay (µs)"}.add(
      name, gap_us, delays[kMessages / 2] / 1e3);
  hotpath::Plot{"CPU used", x, "Share of a core (%)"}.add(
      name, gap_us, std::min(100.0, 100 * cpu / ns));
  if (gap_us != 500) return;  // The histograms are of the longest gap.
  hotpath::Latency latency(name);
  for (const int64_t delay : delays) latency.record(delay);
  latency.report();
  hotpath::checksum(name, received);
}

int main() {
  for (const int gap_us : {5, 20, 100, 500}) {
    measure("Spin", spin, gap_us);
    measure("Yield", yield, gap_us);
    measure("Sleep", nap, gap_us);
    measure("Futex", block, gap_us);
    measure("Hybrid", hybrid, gap_us);
  }
}
