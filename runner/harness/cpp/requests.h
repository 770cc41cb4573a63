// Serves the runner's requests, which docs/architecture.md lists.
#pragma once

#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <vector>

#include "calls.h"
#include "catalogue.h"
#include "channel.h"
#include "loop.h"

namespace hotpath {

constexpr size_t kMostCounters = 16;
constexpr size_t kLongestName = 100;

inline std::string checksum_and_counters(const Call& made) {
  std::string checksum = "null";
  std::string counters;
  size_t listed = 0;
  for (const auto& [name, counter] : made.run.counters) {
    if (name == "checksum") {
      checksum = quoted(digits(counter.value));
    } else if (listed++ < kMostCounters) {
      append(counters, '[' + quoted(name.substr(0, kLongestName)) + ',' + number(counter.value) + ']');
    }
  }
  return R"(,"checksum":)" + checksum + R"(,"counters":[)" + counters + ']';
}

// The most memory that the process has had, less what it had before the snippet's first line.
inline long peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  static const long at_start = usage.ru_maxrss;
  return (usage.ru_maxrss - at_start) * 1024;
}

// It must be the latest call. `more` is further fields, each after a comma.
inline std::string describe(const Call& made, const std::string& more = "") {
  if (made.failed()) {
    const std::string message = made.run.skipped != 0 ? made.run.skip_message : "Its time is not a number.";
    return R"({"type":"error","message":)" + quoted(message.substr(0, 1000)) + "}";
  }
  std::string json = R"({"type":"loop","ns":)" + digits(made.ns());
  json += R"(,"operations":)" + std::to_string(made.run.iterations);
  json += R"(,"iterations":)" + std::to_string(made.iterations);
  json += R"(,"lengthNs":)" + digits(made.length_ns);
  json += R"(,"memoryBytes":)" + std::to_string(peak_bytes());
  json += R"(,"threads":)" + std::to_string(loop.threads);
  json += R"(,"disturbed":)" + truth(loop.disturbed);
  json += checksum_and_counters(made);
  if (wants_tail()) json += R"(,"tail":)" + tail().json();
  // This comes last, as it runs a loop of its own.
  const double pauses_each = static_cast<double>(loop.pauses) / static_cast<double>(made.run.iterations);
  if (pauses_each > 0 && loop.meter == Meter::kNone) {
    json += R"(,"pauseOverheadNs":)" + digits(pauses_each * pause_overhead_ns());
  }
  return json + more + '}';
}

inline std::string costs(const char* source, IterationCount operations, const Counts& counts) {
  std::string fields;
  for (const auto& [name, count] : counts) append(fields, quoted(name) + ':' + number(std::max(count, 0.0)));
  if (fields.empty() || operations <= 0) return "";
  return R"(,"costs":{"source":)" + quoted(source) + R"(,"operations":)" + std::to_string(operations) +
         R"(,"counts":{)" + fields + "}}";
}

// The library reports a call that follows one of about a tenth the length, unless the iterations are fixed. That
// earlier call is what fills static data and touches its pages, so it is made here too.
inline Call call_as_library_would(const Instance& instance, IterationCount iterations, TurnSettings turn_settings,
                                  Meter meter) {
  if (instance.family->iterations_ == 0) {
    Call warm_up = call(instance, std::max<IterationCount>(1, iterations / 10));
    if (warm_up.failed()) return warm_up;
  }
  loop.meter = meter;
  return call(instance, iterations, turn_settings);
}

// Where set-up is slow only the loop is simulated, so its caches start empty. Counting a run twice as long, less one of
// the usual length, leaves out that cold start. Otherwise they stay warm from call to call.
inline std::string simulate(const Instance& instance, IterationCount iterations) {
  tell(Callgrind::kStop);
  const auto set_up_is_quick = [&] { return call(instance, 1).set_up_ns < kSlowSetUpNs; };
  const bool quick_at_first = set_up_is_quick();
  loop.simulates_set_up = quick_at_first || set_up_is_quick();
  loop.meter = Meter::kSimulated;
  call(instance, loop.simulates_set_up ? 2 * iterations : (iterations + 7) / 8);
  collect_simulated();
  const Call shorter = call(instance, iterations);
  Counts less = collect_simulated();
  const Call longer = call(instance, 2 * iterations);
  Counts counts = collect_simulated();
  for (auto& [name, total] : counts) total -= less[name];
  return describe(longer, costs("simulated", longer.run.iterations - shorter.run.iterations, counts));
}

inline std::string carry_out(const Request& request, const std::vector<Instance>& instances) {
  const Instance& instance = instances.at(request.argument(0));
  const int64_t amount = request.argument(1);
  loop.meter = Meter::kNone;
  if (request.is("once")) return describe(call(instance, 1));
  if (request.is("size")) return describe(call_until_long_enough(instance, static_cast<double>(amount)));
  if (request.is("simulate")) return simulate(instance, amount);
  if (request.is("loop")) {
    const TurnSettings settings{request.argument(2), static_cast<size_t>(request.argument(3))};
    return describe(call_as_library_would(instance, amount, settings, Meter::kNone));
  }
  const Call counted = call_as_library_would(instance, amount, {}, Meter::kHardware);
  return describe(counted, costs("hardware", counted.run.iterations, loop.hardware.collect()));
}

[[noreturn]] inline void serve() {
  const std::vector<Instance> instances = all_instances();
  benchmark::CPUInfo::Get();  // Its first call is slow, and is not the benchmark's set-up.
  Request request = answer(R"({"type":"ready","benchmarks":)" + describe(instances) + R"(,"canCount":)" +
                           truth(loop.hardware.any()) + R"(,"cacheBytes":)" +
                           std::to_string(std::max(0L, sysconf(_SC_LEVEL3_CACHE_SIZE))) + '}');
  for (;;) request = answer(carry_out(request, instances));
}

}  // namespace hotpath
