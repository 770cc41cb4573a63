#include <hotpath.h>
#include <x86intrin.h>

#include <string>

// Square roots are slow, and each of these waits for the last.
inline void work(double& x, int roots) {
  for (int i = 0; i < roots; ++i) asm volatile("sqrtsd %0, %0" : "+x"(x));
}

[[gnu::noinline]] uint64_t ticks_bare(double& x, int roots) {
  const uint64_t start = __rdtsc();
  work(x, roots);
  return __rdtsc() - start;  // Nothing makes this wait for x.
}

[[gnu::noinline]] uint64_t ticks_fenced(double& x, int roots) {
  const uint64_t start = __rdtsc();
  _mm_lfence();  // The work may not start before that reading...
  work(x, roots);
  _mm_lfence();  // ...and has to end before this one.
  return __rdtsc() - start;
}

// The truth: many in a row, so that the clock hardly counts.
uint64_t ticks_in_bulk(double& x, int roots) {
  return ticks_fenced(x, roots * 100) / 100;
}

// The counter's rate, found by comparing it with the system's clock.
double ns_per_tick() {
  const int64_t start = hotpath::now();
  const uint64_t ticks = __rdtsc();
  while (hotpath::now() < start + 5'000'000) continue;
  return double(hotpath::now() - start) / double(__rdtsc() - ticks);
}

void report(const std::string& name, uint64_t (*ticks)(double&, int),
            int roots) {
  static const double scale = ns_per_tick();
  double x = 2;
  uint64_t total = 0;
  for (int i = 0; i < 100; ++i) {
    x = 1e9;
    _mm_lfence();  // Each measurement starts with the CPU idle.
    total += ticks(x, roots);
  }
  hotpath::time(name + "/" + std::to_string(roots), total * scale / 100);
}

int main() {
  for (int turn = 0; turn < 10; ++turn) {
    for (int roots : {1, 4, 8, 16, 24, 32}) {
      report("InBulk", ticks_in_bulk, roots);
      report("Bare", ticks_bare, roots);
      report("Fenced", ticks_fenced, roots);
    }
  }
}
