// Has the library call one benchmark for a given number of iterations, and finds out how long an iteration takes.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "clocks.h"
#include "loop.h"

namespace hotpath {

using benchmark::Benchmark;
using benchmark::BenchmarkReporter;
using benchmark::IterationCount;

constexpr double kSlowSetUpNs = 2e7;
// The shortest loop from which a clock can tell how fast it turns.
constexpr double kReadableNs = 2e4;
constexpr IterationCount kMostIterations = 1'000'000'000;

struct Instance {
  Benchmark* family;
  std::vector<int64_t> args;
  int threads;
};

// One instance with a fixed number of iterations, and none of the settings that would repeat or lengthen the run.
class FixedCall : public Benchmark {
 public:
  FixedCall(const Instance& instance, IterationCount iterations)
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

// What came of one call of a benchmark's function.
struct Call : BenchmarkReporter {
  Run run;
  IterationCount iterations = 0;  // As asked for, in each thread.
  double length_ns = 0;           // Of the loop with its pauses, or its manual time if that is longer.
  double set_up_ns = 0;           // All of the call that is not the loop.

  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override { run = runs.front(); }
  [[nodiscard]] double timed_ns() const { return run.real_accumulated_time * 1e9; }
  [[nodiscard]] double ns() const { return timed_ns() / static_cast<double>(run.iterations); }
  [[nodiscard]] bool failed() const { return run.skipped != 0 || !std::isfinite(ns()) || ns() < 0; }
};

inline Call call(const Instance& instance, IterationCount iterations, TurnSettings turn_settings = {}) {
  static auto* const add = from_library<Benchmark*(std::unique_ptr<Benchmark>)>(
      "_ZN9benchmark8internal25RegisterBenchmarkInternalESt10unique_ptrINS_9BenchmarkESt14default_deleteIS2_EE");
  static auto* const run = from_library<size_t(BenchmarkReporter*, BenchmarkReporter*, std::string)>(
      "_ZN9benchmark22RunSpecifiedBenchmarksEPNS_17BenchmarkReporterES1_"
      "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE");
  static auto* const clear = from_library<void()>("_ZN9benchmark25ClearRegisteredBenchmarksEv");
  clear();
  add(std::make_unique<FixedCall>(instance, iterations));
  Call made;
  made.iterations = iterations;
  loop.reset(turn_settings, instance.family->use_manual_time_);
  const int64_t start_ns = benchmark_clock.now_ns();
  run(&made, nullptr, ".");
  Loop::after_call();
  made.set_up_ns = static_cast<double>(benchmark_clock.now_ns() - start_ns - loop.wall_ns);
  made.length_ns = std::max(static_cast<double>(loop.wall_ns), made.timed_ns() / instance.threads);
  return made;
}

// Calls it with more and more iterations, as the library would, until a loop lasts at least half of `target_ns`.
inline Call call_until_long_enough(const Instance& instance, double target_ns) {
  const IterationCount asked = instance.family->iterations_;
  const auto most = static_cast<double>(asked > 0 ? std::min(asked, kMostIterations) : kMostIterations);
  double count = 1;
  // The first call may build static data, so it is never the last.
  for (bool first = true;; first = false) {
    Call made = call(instance, static_cast<IterationCount>(count));
    const bool long_enough = made.length_ns >= target_ns / 2 || count == most;
    if (made.failed() || (long_enough && !first)) return made;
    const double wanted = std::clamp(std::ceil(count * target_ns / std::max(made.length_ns, 1.0)), 1.0, most);
    // Set-up is repeated with every call, so where it is slow the strides are longer.
    const double slow_stride = made.length_ns < kReadableNs ? 1000 : 100;
    count = std::min(wanted, count * (made.set_up_ns > kSlowSetUpNs ? slow_stride : 10));
  }
}

// How much of one PauseTiming and ResumeTiming falls inside the timed part of a loop.
inline double pause_overhead_ns() {
  struct OnlyPauses : Benchmark {
    OnlyPauses() : Benchmark("pauses") {}
    void Run(benchmark::State& state) override {
      for (auto _ : state) {
        state.PauseTiming();
        state.ResumeTiming();
      }
    }
  } only_pauses;
  const Instance instance{.family = &only_pauses, .args = {}, .threads = 1};
  constexpr IterationCount kPauses = 100;
  return std::min({call(instance, kPauses).ns(), call(instance, kPauses).ns(), call(instance, kPauses).ns()});
}

}  // namespace hotpath
