// The benchmarks that a snippet registered, and how they are described to the runner.
#pragma once

#include <benchmark/benchmark.h>

#include <memory>
#include <string>
#include <vector>

#include "channel.h"
#include "sampling.h"

namespace hotpath {

constexpr size_t kMostListed = 2000;

inline std::vector<std::unique_ptr<Benchmark>>& families() {
  static std::vector<std::unique_ptr<Benchmark>> registered;
  return registered;
}

// The part of the library's name for an instance that tells it from its siblings.
inline std::string arguments_of(const Instance& instance) {
  const std::vector<std::string>& names = instance.family->arg_names_;
  std::string text;
  for (size_t at = 0; at < instance.args.size(); ++at) {
    text += '/' + (at < names.size() && !names[at].empty() ? names[at] + ':' : "") + std::to_string(instance.args[at]);
  }
  if (!instance.family->thread_counts_.empty()) text += "/threads:" + std::to_string(instance.threads);
  return text.empty() ? text : text.substr(1);
}

inline std::string overridden_settings(const Benchmark& family) {
  std::string settings;
  if (family.min_time_ > 0) append(settings, R"("MinTime")");
  if (family.min_warmup_time_ > 0) append(settings, R"("MinWarmUpTime")");
  if (family.iterations_ > 0) append(settings, R"("Iterations")");
  if (family.repetitions_ > 0) append(settings, R"("Repetitions")");
  if (family.complexity_ != benchmark::oNone) append(settings, R"("Complexity")");
  return settings;
}

inline std::vector<Instance> announce_instances(bool can_count) {
  std::vector<Instance> instances;
  std::string listed;
  for (const auto& family : families()) {
    if (family->name_.starts_with("DISABLED_")) continue;
    if (family->args_.empty()) family->args_.emplace_back();
    for (const auto& args : family->args_) {
      for (const int threads : family->thread_counts_.empty() ? std::vector{1} : family->thread_counts_) {
        if (instances.size() == kMostListed) break;
        instances.push_back({.family = family.get(), .args = args, .threads = threads});
        append(listed, R"({"family":)" + quoted(family->name_) + R"(,"args":)" +
                           quoted(arguments_of(instances.back())) + R"(,"threads":)" + std::to_string(threads) +
                           R"(,"overridden":[)" + overridden_settings(*family) + "]}");
      }
    }
  }
  send(R"({"type":"ready","benchmarks":[)" + listed + R"(],"canCount":)" + (can_count ? "true}" : "false}"));
  return instances;
}

}  // namespace hotpath
