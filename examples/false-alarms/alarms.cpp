#include <hotpath.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

constexpr int kSamples = 50;  // Of A, and of B.

// The same code is both "A" and "B".
[[gnu::noinline]] double time_once() {
  const int64_t start = hotpath::now();
  uint64_t x = 42;
  for (int i = 0; i < 10'000; ++i) {
    x = x * x + 1;
    asm volatile("" : "+r"(x));  // Keeps the work.
  }
  return double(hotpath::now() - start);
}

// The best of three, which leaves out most interruptions.
double sample() { return std::min({time_once(), time_once(), time_once()}); }

// Welch's t-test: is the gap between the means over two standard errors?
bool significant(const std::vector<double>& a, const std::vector<double>& b) {
  double gap = 0, variance = 0;
  for (const auto* times : {&a, &b}) {
    double mean = 0, squares = 0;
    for (double time : *times) mean += time / kSamples;
    for (double time : *times) squares += (time - mean) * (time - mean);
    gap += times == &a ? mean : -mean;
    variance += squares / (kSamples - 1) / kSamples;
  }
  return std::abs(gap) > 1.98 * std::sqrt(variance);
}

int main() {
  const hotpath::Plot plot{"False alarms", "Comparisons", "False alarms"};
  std::mt19937 random(42);
  int in_blocks = 0, in_turns = 0;
  for (int trial = 1; trial <= 100; ++trial) {
    std::vector<double> a(kSamples), b(kSamples);
    for (double& time : a) time = sample();  // All of A...
    for (double& time : b) time = sample();  // ...and then all of B.
    in_blocks += significant(a, b);

    for (int i = 0; i < kSamples; ++i) {
      const bool a_first = random() % 2 == 0;  // A coin decides.
      (a_first ? a : b)[i] = sample();
      (a_first ? b : a)[i] = sample();
    }
    in_turns += significant(a, b);

    if (trial % 10 != 0) continue;
    plot.add("One after the other", trial, in_blocks);
    plot.add("Taking turns", trial, in_turns);
    plot.add("The promised 5%", trial, trial * 0.05);
  }
}
