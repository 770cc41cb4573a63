// Linked with a Google Benchmark file, so that the runner decides which benchmark runs when. The library still does
// the timing. Two of its entry points are defined here, and so take the place of the shared library's: registering
// keeps the benchmark for us, and running serves the runner's requests (see docs/architecture.md).
//
// Compiled with -fno-access-control, as the library has no accessors for a benchmark's settings. Its version is pinned.
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "channel.h"

namespace hotpath {
namespace {

using benchmark::Benchmark;
using benchmark::BenchmarkReporter;
using benchmark::IterationCount;

constexpr double kSampleNs = 2e6;
constexpr double kLongestSampleNs = 5e7;
constexpr IterationCount kMostIterations = 1'000'000'000;
constexpr size_t kMostListed = 2000;

std::vector<std::unique_ptr<Benchmark>>& families() {
  static std::vector<std::unique_ptr<Benchmark>> registered;
  return registered;
}

template <typename Function>
Function* from_library(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

struct Instance {
  Benchmark* family;
  std::vector<int64_t> args;
  int threads;
  IterationCount iterations = 1;
  bool lead_in = false;
};

// One instance with a fixed number of iterations, and none of the settings that would repeat or lengthen the run.
class Turn : public Benchmark {
 public:
  Turn(const Instance& instance, IterationCount iterations)
      : Benchmark(instance.family->name_), family_(instance.family) {
    args_ = {instance.args};
    thread_counts_ = {instance.threads};
    iterations_ = iterations;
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
  double call_ns = 0;  // With the benchmark's set-up.

  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override { run = runs.front(); }
  [[nodiscard]] double ns() const { return run.real_accumulated_time * 1e9 / static_cast<double>(run.iterations); }
};

Sample take(const Instance& instance, IterationCount iterations) {
  static auto* const add = from_library<Benchmark*(std::unique_ptr<Benchmark>)>(
      "_ZN9benchmark8internal25RegisterBenchmarkInternalESt10unique_ptrINS_9BenchmarkESt14default_deleteIS2_EE");
  static auto* const run = from_library<size_t(BenchmarkReporter*, BenchmarkReporter*, std::string)>(
      "_ZN9benchmark22RunSpecifiedBenchmarksEPNS_17BenchmarkReporterES1_"
      "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE");
  benchmark::ClearRegisteredBenchmarks();
  add(std::make_unique<Turn>(instance, iterations));
  Sample sample;
  const auto start = std::chrono::steady_clock::now();
  run(&sample, nullptr, ".");
  sample.call_ns = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
  return sample;
}

// Finds how many iterations fill a sample. Set-up is repeated with every call, so where it is slow, samples are
// longer to outweigh their cold start; where it is quick, an untimed lead-in warms the caches and predictors.
Sample prepare(Instance& instance, IterationCount known) {
  const IterationCount asked = instance.family->iterations_;
  const IterationCount most = asked > 0 ? std::min(asked, kMostIterations) : kMostIterations;
  instance.iterations = known > 0 ? known : 1;
  // The first call may build static data, so it says nothing about the rest.
  Sample sample = take(instance, instance.iterations);
  if (known > 0 || sample.run.skipped != 0) return sample;
  for (double previous_ns = 0;;) {
    sample = take(instance, instance.iterations);
    if (sample.run.skipped != 0) return sample;
    const auto count = static_cast<double>(instance.iterations);
    // Manual time may be anything, so the call's own length is what counts for the budget.
    const double loop_ns = instance.family->use_manual_time_ ? sample.call_ns : sample.ns() * count;
    const double untimed_ns = sample.call_ns - loop_ns;
    const double target_ns = std::clamp(untimed_ns / 4, kSampleNs, kLongestSampleNs);
    // Untimed work that grows with the iterations is inside the loop, under PauseTiming. Only set-up that has been
    // seen not to grow allows a long stride.
    const bool slow = untimed_ns > kLongestSampleNs;
    const bool paused = slow && previous_ns > 0 && untimed_ns > 1.5 * previous_ns;
    if (paused || loop_ns > target_ns * 0.7 || instance.iterations == most) return sample;
    const double stride = slow && previous_ns > 0 ? 1e3 : std::clamp(2 * kLongestSampleNs / sample.call_ns, 4.0, 20.0);
    const double growth = std::min(target_ns / std::max(loop_ns, 1.0), stride);
    instance.iterations = std::min(most, static_cast<IterationCount>(std::ceil(count * growth)));
    previous_ns = untimed_ns;
  }
}

Sample measure(Instance& instance) {
  if (instance.lead_in) take(instance, (instance.iterations + 1) / 2);
  return take(instance, instance.iterations);
}

void answer(const Instance& instance, const Sample& sample) {
  if (sample.run.skipped != 0 || !std::isfinite(sample.ns())) {
    const std::string message = sample.run.skipped != 0 ? sample.run.skip_message : "Its time is not a number.";
    send(R"({"type":"error","message":)" + quoted(message.substr(0, 1000)) + "}");
    return;
  }
  const auto checksum = sample.run.counters.find("checksum");
  send(R"({"type":"sample","ns":)" + digits(sample.ns()) + R"(,"size":)" + std::to_string(instance.iterations) +
       R"(,"checksum":)" + (checksum == sample.run.counters.end() ? "null" : quoted(digits(checksum->second.value))) +
       "}");
}

// The part of the library's name for an instance that tells it from its siblings.
std::string arguments_of(const Instance& instance) {
  const std::vector<std::string>& names = instance.family->arg_names_;
  std::string text;
  for (size_t at = 0; at < instance.args.size(); ++at) {
    text += '/' + (at < names.size() && !names[at].empty() ? names[at] + ':' : "") + std::to_string(instance.args[at]);
  }
  if (!instance.family->thread_counts_.empty()) text += "/threads:" + std::to_string(instance.threads);
  return text.empty() ? text : text.substr(1);
}

std::vector<Instance> announce_instances() {
  std::vector<Instance> instances;
  std::string listed;
  for (const auto& family : families()) {
    if (family->name_.starts_with("DISABLED_")) continue;
    if (family->args_.empty()) family->args_.emplace_back();
    for (const auto& args : family->args_) {
      for (const int threads : family->thread_counts_.empty() ? std::vector{1} : family->thread_counts_) {
        if (instances.size() == kMostListed) break;
        instances.push_back({.family = family.get(), .args = args, .threads = threads});
        listed += std::string(listed.empty() ? "" : ",") + R"({"family":)" + quoted(family->name_) + R"(,"args":)" +
                  quoted(arguments_of(instances.back())) + R"(,"threads":)" + std::to_string(threads) + "}";
      }
    }
  }
  send(R"({"type":"ready","benchmarks":[)" + listed + "]}");
  return instances;
}

[[noreturn]] void serve() {
  std::vector<Instance> instances = announce_instances();
  benchmark::CPUInfo::Get();  // Its first call is slow, and is not the benchmark's set-up.
  std::array<char, 100> request{};
  while (std::fgets(request.data(), request.size(), channel()) != nullptr) {
    const std::string line = request.data();
    char* rest = nullptr;
    Instance& instance = instances.at(std::strtoul(line.c_str() + line.find(' '), &rest, 10));
    if (line.starts_with("once")) {
      answer(instance, take(instance, 1));
    } else if (line.starts_with("prepare")) {
      answer(instance, prepare(instance, std::strtol(rest, nullptr, 10)));
      instance.lead_in = true;
    } else {
      const Sample sample = measure(instance);
      instance.lead_in = sample.call_ns < 4 * kSampleNs;
      answer(instance, sample);
    }
  }
  _exit(0);
}

// Before the snippet's own static initialisers. Line buffering keeps what it printed before a crash.
[[gnu::constructor(101)]] void take_over_input() {
  channel();
  (void)std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

}  // namespace
}  // namespace hotpath

namespace benchmark {

Benchmark* internal::RegisterBenchmarkInternal(std::unique_ptr<::benchmark::Benchmark> family) {
  return hotpath::families().emplace_back(std::move(family)).get();
}

// Addresses are meant to differ between the processes of a measurement.
void MaybeReenterWithoutASLR(int, char**) {}

// NOLINTBEGIN(performance-unnecessary-value-param): the library declares these.
size_t RunSpecifiedBenchmarks() { hotpath::serve(); }
size_t RunSpecifiedBenchmarks(std::string) { hotpath::serve(); }
size_t RunSpecifiedBenchmarks(BenchmarkReporter*) { hotpath::serve(); }
size_t RunSpecifiedBenchmarks(BenchmarkReporter*, std::string) { hotpath::serve(); }
size_t RunSpecifiedBenchmarks(BenchmarkReporter*, BenchmarkReporter*) { hotpath::serve(); }
size_t RunSpecifiedBenchmarks(BenchmarkReporter*, BenchmarkReporter*, std::string) { hotpath::serve(); }
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace benchmark

[[gnu::weak]] int main() { hotpath::serve(); }
