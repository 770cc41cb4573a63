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

// A set-up that takes longer than this is repeated as little as possible.
constexpr double kSlowSetUpNs = 2e7;
// The shortest loop from which a clock can tell how long an iteration takes.
constexpr double kMinTimeableNs = 2e4;
constexpr IterationCount kMaxIterations = 1'000'000'000;

// One benchmark with one list of arguments and one number of threads.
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
struct CallResult : BenchmarkReporter {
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

// harness.cpp replaces these three functions of the library, so the originals are found by their mangled names.
inline CallResult call(const Instance& instance, IterationCount iterations, TurnSettings turn_settings = {}) {
  static auto* const register_benchmark = from_library<Benchmark*(std::unique_ptr<Benchmark>)>(
      "_ZN9benchmark8internal25RegisterBenchmarkInternalESt10unique_ptrINS_9BenchmarkESt14default_deleteIS2_EE");
  static auto* const run_benchmarks = from_library<size_t(BenchmarkReporter*, BenchmarkReporter*, std::string)>(
      "_ZN9benchmark22RunSpecifiedBenchmarksEPNS_17BenchmarkReporterES1_"
      "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE");
  static auto* const clear_benchmarks = from_library<void()>("_ZN9benchmark25ClearRegisteredBenchmarksEv");
  clear_benchmarks();
  register_benchmark(std::make_unique<FixedCall>(instance, iterations));
  CallResult result;
  result.iterations = iterations;
  loop.reset(turn_settings, instance.family->use_manual_time_);
  const int64_t start_ns = benchmark_clock.now_ns();
  run_benchmarks(&result, nullptr, ".");
  Loop::after_call();
  result.set_up_ns = static_cast<double>(benchmark_clock.now_ns() - start_ns - loop.wall_ns);
  result.length_ns = std::max(static_cast<double>(loop.wall_ns), result.timed_ns() / instance.threads);
  return result;
}

// Calls it with more and more iterations, as the library would, until a loop lasts at least half of `target_ns`.
inline CallResult call_until_long_enough(const Instance& instance, double target_ns) {
  const IterationCount fixed_iterations = instance.family->iterations_;
  const auto max_iterations =
      static_cast<double>(fixed_iterations > 0 ? std::min(fixed_iterations, kMaxIterations) : kMaxIterations);
  double iterations = 1;
  // The first call may build static data, so it is never the last.
  for (bool first = true;; first = false) {
    CallResult result = call(instance, static_cast<IterationCount>(iterations));
    const bool long_enough = result.length_ns >= target_ns / 2 || iterations == max_iterations;
    if (result.failed() || (long_enough && !first)) return result;
    const double for_target = std::ceil(iterations * target_ns / std::max(result.length_ns, 1.0));
    const double wanted = std::clamp(for_target, 1.0, max_iterations);
    // Set-up is repeated with every call, so where it is slow the loops grow faster.
    const double slow_set_up_growth = result.length_ns < kMinTimeableNs ? 1000 : 100;
    const double growth = result.set_up_ns > kSlowSetUpNs ? slow_set_up_growth : 10;
    iterations = std::min(wanted, iterations * growth);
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
  // The quickest of three, as an interruption may fall in any one.
  return std::min({call(instance, kPauses).ns(), call(instance, kPauses).ns(), call(instance, kPauses).ns()});
}

}  // namespace hotpath
