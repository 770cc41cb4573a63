// Has the library run one benchmark for a fixed number of iterations, and decides how many that should be.
#pragma once

#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "loop.h"

namespace hotpath {

using benchmark::Benchmark;
using benchmark::BenchmarkReporter;
using benchmark::IterationCount;

constexpr double kSampleNs = 1.5e6;
// Threads take a while to get going together.
constexpr double kThreadedSampleNs = 6e6;
constexpr double kLongestSampleNs = 4e7;
constexpr double kSlowSetUpNs = 2e7;
// The shortest loop from which a clock can tell how fast it turns.
constexpr double kReadableNs = 2e4;
// A run this many times a sample's length is tried once, and counts as unlike if it is this much slower or faster.
constexpr double kLongRun = 16;
constexpr double kUnlike = 1.25;
constexpr double kLongestRunNs = 8e7;
constexpr IterationCount kMostIterations = 1'000'000'000;

template <typename Function>
Function* from_library(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

struct Instance {
  Benchmark* family;
  std::vector<int64_t> args;
  int threads;
  bool lead_in = false;
  bool lengthened = false;
};

// One instance with a fixed number of iterations, and none of the settings that would repeat or lengthen the run.
class Turn : public Benchmark {
 public:
  Turn(const Instance& instance, IterationCount iterations)
      : Benchmark(instance.family->name_), family_(instance.family) {
    args_ = {instance.args};
    thread_counts_ = {instance.threads};
    iterations_ = iterations;
    measure_process_cpu_time_ = family_->measure_process_cpu_time_;
    use_manual_time_ = family_->use_manual_time_;
    use_real_time_ = family_->use_real_time_;
    setup_ = family_->setup_;
    teardown_ = family_->teardown_;
    threadrunner_ = family_->threadrunner_;
  }
  void Run(benchmark::State& state) override { family_->Run(state); }

 private:
  Benchmark* family_;
};

struct Sample : BenchmarkReporter {
  Run run;
  IterationCount size = 0;
  double set_up_ns = 0;  // All of the call that is not the loop.

  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override { run = runs.front(); }
  [[nodiscard]] double ns() const { return run.real_accumulated_time * 1e9 / static_cast<double>(run.iterations); }
  [[nodiscard]] bool failed() const { return run.skipped != 0 || !std::isfinite(ns()) || ns() < 0; }
};

inline Sample take(const Instance& instance, IterationCount iterations) {
  static auto* const add = from_library<Benchmark*(std::unique_ptr<Benchmark>)>(
      "_ZN9benchmark8internal25RegisterBenchmarkInternalESt10unique_ptrINS_9BenchmarkESt14default_deleteIS2_EE");
  static auto* const run = from_library<size_t(BenchmarkReporter*, BenchmarkReporter*, std::string)>(
      "_ZN9benchmark22RunSpecifiedBenchmarksEPNS_17BenchmarkReporterES1_"
      "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE");
  static auto* const clear = from_library<void()>("_ZN9benchmark25ClearRegisteredBenchmarksEv");
  clear();
  add(std::make_unique<Turn>(instance, iterations));
  Sample sample;
  sample.size = iterations;
  loop.reset();
  const double start = clock_ns(CLOCK_MONOTONIC);
  run(&sample, nullptr, ".");
  sample.set_up_ns = clock_ns(CLOCK_MONOTONIC) - start - loop.wall_ns;
  return sample;
}

// A short loop that starts afresh with every call may never leave the caches, or never have warmed them. So a long run
// is tried, and if it is twice unlike the short runs on both sides of it, samples take its size instead.
inline IterationCount long_enough(Instance& instance, IterationCount size, double most) {
  const double count = std::min(kLongRun * static_cast<double>(size), most);
  take(instance, size);
  Sample before = take(instance, size);
  if (loop.wall_ns > 4 * kSampleNs || count < 2 * static_cast<double>(size)) return size;
  double wall_ns = 0;
  for (int trial = 0; trial < 2; ++trial) {
    const double long_ns = take(instance, static_cast<IterationCount>(count)).ns();
    wall_ns = loop.wall_ns;
    if (loop.disturbed) return size;
    take(instance, size);
    const Sample after = take(instance, size);
    const bool unlike = long_ns > kUnlike * std::max(before.ns(), after.ns()) ||
                        long_ns * kUnlike < std::min(before.ns(), after.ns());
    if (!unlike) return size;
    before = after;
  }
  instance.lengthened = true;
  return std::max<IterationCount>(size, std::lround(count * std::min(1.0, kLongestRunNs / wall_ns)));
}

// Finds how many iterations fill a sample, and gives that as the size of the last one taken. Set-up is repeated with
// every call, so where it is slow this takes long strides, and samples are longer to outweigh their cold start.
inline Sample size_up(Instance& instance) {
  const IterationCount asked = instance.family->iterations_;
  const auto most = static_cast<double>(asked > 0 ? std::min(asked, kMostIterations) : kMostIterations);
  // The first call may build static data, so it is never the last.
  double count = 1;
  for (bool first = true;; first = false) {
    Sample sample = take(instance, static_cast<IterationCount>(count));
    if (sample.failed()) return sample;
    const double least_ns = std::max(instance.threads, loop.threads) > 1 ? kThreadedSampleNs : kSampleNs;
    const double target_ns = std::clamp(sample.set_up_ns / 4, least_ns, kLongestSampleNs);
    // Manual time may be anything, and a loop may spend most of its time paused.
    const double timed_ns = instance.family->use_manual_time_ ? loop.wall_ns : sample.ns() * count;
    const double length_ns = std::max({timed_ns, loop.wall_ns / 4, 1.0});
    const bool slow = sample.set_up_ns > kSlowSetUpNs;
    const double wanted = std::clamp(std::ceil(count * target_ns / length_ns), 1.0, most);
    if (!first && (length_ns > (slow ? kReadableNs : target_ns / 4) || count == most)) {
      sample.size = static_cast<IterationCount>(wanted);
      if (!slow && least_ns == kSampleNs) sample.size = long_enough(instance, sample.size, most);
      return sample;
    }
    count = slow ? wanted : std::min(wanted, 10 * count);
  }
}

// Where set-up is quick, an untimed lead-in warms the caches and predictors.
inline Sample measure(Instance& instance, IterationCount size) {
  if (instance.lead_in) take(instance, (size + 1) / 2);
  Sample sample = take(instance, size);
  instance.lead_in = sample.set_up_ns + loop.wall_ns < 4 * kSampleNs;
  return sample;
}

}  // namespace hotpath
