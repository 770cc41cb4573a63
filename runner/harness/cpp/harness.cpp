// Linked with a Google Benchmark file, so that the runner decides which benchmark runs when. The library still does
// the timing. Some of its entry points are defined here, and so take the place of the shared library's: registering
// keeps the benchmark for us, running serves the runner's requests (see docs/architecture.md), and the edges of the
// timed loop are watched on their way to the library.
//
// Compiled with -fno-access-control, as the library has no accessors for a benchmark's settings. Its version is pinned.
#include <benchmark/benchmark.h>
#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "catalogue.h"
#include "channel.h"
#include "loop.h"
#include "sampling.h"

namespace hotpath {
namespace {

constexpr size_t kMostCounters = 16;
constexpr size_t kLongestName = 100;

// `more` is further fields, each after a comma.
void answer(const Sample& sample, const std::string& more = "") {
  if (sample.failed()) {
    const std::string message = sample.run.skipped != 0 ? sample.run.skip_message : "Its time is not a number.";
    send(R"({"type":"error","message":)" + quoted(message.substr(0, 1000)) + "}");
    return;
  }
  std::string checksum = "null";
  std::string counters;
  size_t listed = 0;
  for (const auto& [name, counter] : sample.run.counters) {
    if (name == "checksum") {
      checksum = quoted(digits(counter.value));
    } else if (listed++ < kMostCounters) {
      append(counters, '[' + quoted(name.substr(0, kLongestName)) + ',' + number(counter.value) + ']');
    }
  }
  send(R"({"type":"sample","ns":)" + digits(sample.ns()) + R"(,"size":)" + std::to_string(sample.size) +
       R"(,"slow":)" + (sample.set_up_ns > kSlowSetUpNs ? "true" : "false") + R"(,"core":)" +
       std::to_string(sched_getcpu()) + R"(,"threads":)" + std::to_string(loop.threads) + R"(,"disturbed":)" +
       (loop.disturbed ? "true" : "false") + R"(,"checksum":)" + checksum + R"(,"counters":[)" + counters + "]" + more +
       "}");
}

std::string costs(const char* source, IterationCount operations, const Counts& counts) {
  std::string fields;
  for (const auto& [name, count] : counts) append(fields, quoted(name) + ':' + number(std::max(count, 0.0)));
  if (fields.empty() || operations <= 0) return "";
  return R"(,"costs":{"source":)" + quoted(source) + R"(,"operations":)" + std::to_string(operations) +
         R"(,"counts":{)" + fields + "}}";
}

void count(const Instance& instance, IterationCount size) {
  if (instance.lead_in) take(instance, (size + 1) / 2);
  loop.meter = Meter::kHardware;
  const Sample sample = take(instance, size);
  loop.meter = Meter::kNone;
  answer(sample, costs("hardware", sample.run.iterations, loop.hardware.collect()));
}

// Where set-up is slow only the loop is simulated, so its caches start empty. Counting a run twice as long, less one of
// the usual length, leaves out that cold start. Otherwise they stay warm from call to call, as they do between rounds.
void simulate(const Instance& instance, IterationCount size) {
  tell(Callgrind::kStop);
  loop.meter = Meter::kNone;
  const auto set_up_is_quick = [&] { return take(instance, 1).set_up_ns < kSlowSetUpNs; };
  const bool quick_at_first = set_up_is_quick();
  loop.simulates_set_up = quick_at_first || set_up_is_quick();
  loop.meter = Meter::kSimulated;
  take(instance, loop.simulates_set_up ? 2 * size : (size + 7) / 8);
  collect_simulated();
  const Sample shorter = take(instance, size);
  Counts less = collect_simulated();
  const Sample longer = take(instance, 2 * size);
  Counts counts = collect_simulated();
  for (auto& [name, total] : counts) total -= less[name];
  answer(longer, costs("simulated", longer.run.iterations - shorter.run.iterations, counts));
}

[[noreturn]] void serve() {
  std::vector<Instance> instances = announce_instances(loop.hardware.any());
  benchmark::CPUInfo::Get();  // Its first call is slow, and is not the benchmark's set-up.
  std::array<char, 100> request{};
  while (std::fgets(request.data(), request.size(), channel()) != nullptr) {
    const std::string line = request.data();
    char* rest = nullptr;
    Instance& instance = instances.at(std::strtoul(line.c_str() + line.find(' '), &rest, 10));
    const IterationCount size = std::strtol(rest, &rest, 10);
    // Cores differ from moment to moment, so a turn is taken where the last process had its own.
    move_to_core(static_cast<int>(std::strtol(rest, nullptr, 10)), 0);
    if (line.starts_with("once")) {
      answer(take(instance, 1));
    } else if (line.starts_with("prepare")) {
      const Sample sample = size > 0 ? take(instance, size) : size_up(instance);
      instance.lead_in = sample.set_up_ns < kSlowSetUpNs;
      answer(sample, instance.lengthened ? R"(,"lengthened":true)" : "");
    } else if (line.starts_with("count")) {
      count(instance, size);
    } else if (line.starts_with("simulate")) {
      simulate(instance, size);
    } else {
      answer(measure(instance, size));
    }
  }
  _exit(0);
}

struct Task {
  void* (*routine)(void*);
  void* argument;
};

void* run_counted(void* given) {
  const Task task = *std::unique_ptr<Task>(static_cast<Task*>(given));
  const struct Leaving {
    ~Leaving() { --census.alive; }
  } leaving;
  return task.routine(task.argument);
}

// Before the snippet's own static initialisers. Line buffering keeps what it printed before a crash.
[[gnu::constructor(101)]] void take_over_input() {
  loop.hardware.adopt();
  channel();
  (void)std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

}  // namespace
}  // namespace hotpath

namespace benchmark {

Benchmark* internal::RegisterBenchmarkInternal(std::unique_ptr<::benchmark::Benchmark> family) {
  return hotpath::families().emplace_back(std::move(family)).get();
}

void ClearRegisteredBenchmarks() { hotpath::families().clear(); }

void State::StartKeepRunning() {
  static auto* const start = hotpath::from_library<void(State*)>("_ZN9benchmark5State16StartKeepRunningEv");
  hotpath::loop.before(thread_index(), threads());
  start(this);
}

void State::FinishKeepRunning() {
  static auto* const finish = hotpath::from_library<void(State*)>("_ZN9benchmark5State17FinishKeepRunningEv");
  finish(this);
  hotpath::loop.after(thread_index());
}

void State::ResumeTiming() {
  static auto* const resume = hotpath::from_library<void(State*)>("_ZN9benchmark5State12ResumeTimingEv");
  resume(this);
  hotpath::loop.set_timing(thread_index(), true);
}

void State::PauseTiming() {
  static auto* const pause = hotpath::from_library<void(State*)>("_ZN9benchmark5State11PauseTimingEv");
  hotpath::loop.set_timing(thread_index(), false);
  pause(this);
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

extern "C" [[gnu::weak]] int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                                            void* (*routine)(void*), void* argument) noexcept {
  static auto* const create = hotpath::from_library<decltype(pthread_create)>("pthread_create");
  auto* const task = new (std::nothrow) hotpath::Task{routine, argument};
  if (task == nullptr) return EAGAIN;
  hotpath::census.add();
  const int error = create(thread, attributes, hotpath::run_counted, task);
  if (error != 0) {
    --hotpath::census.alive;
    delete task;
  }
  return error;
}

[[gnu::weak]] int main() { hotpath::serve(); }
