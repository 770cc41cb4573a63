// The benchmarks that a snippet registered, and how they are described to the runner.
#pragma once

#include <benchmark/benchmark.h>

#include <memory>
#include <string>
#include <vector>

#include "calls.h"
#include "channel.h"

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
  if (family.repetitions_ > 0) append(settings, R"("Repetitions")");
  if (family.complexity_ != benchmark::oNone) append(settings, R"("Complexity")");
  return settings;
}

inline std::vector<Instance> all_instances() {
  std::vector<Instance> instances;
  for (const auto& family : families()) {
    if (family->name_.starts_with("DISABLED_")) continue;
    if (family->args_.empty()) family->args_.emplace_back();
    for (const auto& args : family->args_) {
      for (const int threads : family->thread_counts_.empty() ? std::vector{1} : family->thread_counts_) {
        if (instances.size() == kMostListed) return instances;
        instances.push_back({.family = family.get(), .args = args, .threads = threads});
      }
    }
  }
  return instances;
}

inline std::string describe(const std::vector<Instance>& instances) {
  std::string listed;
  for (const Instance& instance : instances) {
    const Benchmark& family = *instance.family;
    append(listed, R"({"family":)" + quoted(family.name_) + R"(,"args":)" + quoted(arguments_of(instance)) +
                       R"(,"threads":)" + std::to_string(instance.threads) + R"(,"iterations":)" +
                       std::to_string(family.iterations_) + R"(,"keepsOwnTime":)" + truth(family.use_manual_time_) +
                       R"(,"overridden":[)" + overridden_settings(family) + "]}");
  }
  return '[' + listed + ']';
}

}  // namespace hotpath
