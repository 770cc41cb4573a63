// Linked with a Google Benchmark file, so that the runner decides which benchmark runs when. The library still does
// the timing. Some of its entry points are defined here, and so take the place of the shared library's: registering
// keeps the benchmark for us, running serves the runner's requests (see docs/architecture.md), and the edges of the
// timed loop are watched on their way to the library. So are the C library's clocks and its start of a thread.
//
// Compiled with -fno-access-control, as the library has no accessors for a benchmark's settings. Its version is pinned.
#include <benchmark/benchmark.h>
#include <pthread.h>
#include <sys/time.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "channel.h"
#include "clocks.h"
#include "loop.h"
#include "registry.h"
#include "requests.h"
#include "tail.h"
#include "turns.h"

namespace hotpath {
namespace {

// The library checks these only in its debug builds. Otherwise it counts the same stretch of time twice, or loses one.
constexpr const char* kPausedTwice =
    "Timing was paused when it was not running. Call PauseTiming only inside the loop, and follow each call with "
    "ResumeTiming before the next pause and before the loop ends.";
constexpr const char* kResumedTwice =
    "Timing was resumed when it was not paused. Call ResumeTiming only inside the loop, once after each PauseTiming.";

// What `pthread_create` was asked to run.
struct Task {
  void* (*routine)(void*);
  void* argument;
};

// The count goes down in a destructor, because a thread may also end through `pthread_exit`.
void* run_counted(void* given) {
  const Task task = *std::unique_ptr<Task>(static_cast<Task*>(given));
  const struct CountOnExit {
    ~CountOnExit() { other_threads.remove(); }
  } count_on_exit;
  return task.routine(task.argument);
}

// Before the snippet's own static initialisers. Line buffering keeps what it printed before a crash.
[[gnu::constructor(101)]] void take_over_input() {
  loop.hardware.take_from_supervisor();
  channel();     // Its first call moves the channel away from standard input.
  peak_bytes();  // Its first call notes how much memory the process starts with.
  pthread_atfork(nullptr, [] { turns.note_fork(); }, nullptr);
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
  hotpath::loop.before(*this);
  start(this);
  hotpath::loop.started(*this);
}

void State::FinishKeepRunning() {
  static auto* const finish = hotpath::from_library<void(State*)>("_ZN9benchmark5State17FinishKeepRunningEv");
  hotpath::loop.finishing(*this);
  finish(this);
  hotpath::loop.after(*this);
}

void State::ResumeTiming() {
  static auto* const resume = hotpath::from_library<void(State*)>("_ZN9benchmark5State12ResumeTimingEv");
  if (skipped()) return;
  if (hotpath::Loop::is_timing() || !started_ || finished_) {
    SkipWithError(hotpath::kResumedTwice);
    return;
  }
  hotpath::benchmark_clock.with_timer_clock([this] { resume(this); });
  hotpath::loop.timing_started();
}

void State::PauseTiming() {
  static auto* const pause = hotpath::from_library<void(State*)>("_ZN9benchmark5State11PauseTimingEv");
  if (skipped()) return;
  if (!hotpath::Loop::is_timing()) {
    SkipWithError(hotpath::kPausedTwice);
    return;
  }
  hotpath::loop.timing_stopping(*this);
  hotpath::benchmark_clock.with_timer_clock([this] { pause(this); });
}

void State::SetIterationTime(double seconds) {
  static auto* const set = hotpath::from_library<void(State*, double)>("_ZN9benchmark5State16SetIterationTimeEd");
  if (hotpath::operation_timer != nullptr) hotpath::operation_timer->add_manual_time(seconds);
  set(this, seconds);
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
  hotpath::other_threads.add();
  const int error = create(thread, attributes, hotpath::run_counted, task);
  if (error != 0) {
    hotpath::other_threads.remove();
    delete task;
  }
  return error;
}

extern "C" [[gnu::weak]] int clock_gettime(clockid_t clock, timespec* time) noexcept {
  return hotpath::benchmark_clock.read(clock, time);
}

extern "C" [[gnu::weak]] int gettimeofday(timeval* time, struct timezone* zone) noexcept {
  static auto* const read = hotpath::from_library<decltype(gettimeofday)>("gettimeofday");
  hotpath::benchmark_clock.note_clock_read();
  return read(time, zone);
}

// In a build for the tail, the library's header calls this after each operation.
extern "C" void hotpath_end_operation() noexcept {
  if (hotpath::operation_timer != nullptr) hotpath::operation_timer->end_operation();
}

[[gnu::weak]] int main() { hotpath::serve(); }
