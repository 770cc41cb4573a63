// Keeps the benchmarks that a snippet registered, and describes them to the runner.
#pragma once

#include <benchmark/benchmark.h>

#include <memory>
#include <string>
#include <vector>

#include "calls.h"
#include "json.h"

namespace hotpath {

constexpr size_t kMaxInstances = 2000;

inline std::vector<std::unique_ptr<Benchmark>>& families() {
  static std::vector<std::unique_ptr<Benchmark>> registered;
  return registered;
}

// The part of the library's name for an instance that tells it from its siblings.
inline std::string arguments_of(const Instance& instance) {
  const std::vector<std::string>& names = instance.family->arg_names_;
  std::string text;
  for (size_t index = 0; index < instance.args.size(); ++index) {
    text += '/';
    const bool has_name = index < names.size() && !names[index].empty();
    if (has_name) text += names[index] + ':';
    text += std::to_string(instance.args[index]);
  }
  if (!instance.family->thread_counts_.empty()) text += "/threads:" + std::to_string(instance.threads);
  if (text.empty()) return text;
  return text.substr(1);  // Without the first slash.
}

// The settings that the runner's method takes the place of.
inline std::string overridden_settings(const Benchmark& family) {
  std::string settings;
  if (family.min_time_ > 0) append_item(settings, R"("MinTime")");
  if (family.min_warmup_time_ > 0) append_item(settings, R"("MinWarmUpTime")");
  if (family.repetitions_ > 0) append_item(settings, R"("Repetitions")");
  if (family.complexity_ != benchmark::oNone) append_item(settings, R"("Complexity")");
  return settings;
}

inline std::vector<Instance> all_instances() {
  std::vector<Instance> instances;
  for (const auto& family : families()) {
    if (family->name_.starts_with("DISABLED_")) continue;
    if (family->args_.empty()) family->args_.emplace_back();
    const std::vector<int> thread_counts = family->thread_counts_.empty() ? std::vector{1} : family->thread_counts_;
    for (const auto& args : family->args_) {
      for (const int threads : thread_counts) {
        if (instances.size() == kMaxInstances) return instances;
        instances.push_back({.family = family.get(), .args = args, .threads = threads});
      }
    }
  }
  return instances;
}

inline std::string describe_instance(const Instance& instance) {
  const Benchmark& family = *instance.family;
  std::string json = R"({"family":)" + json_string(family.name_);
  json += R"(,"args":)" + json_string(arguments_of(instance));
  json += R"(,"threads":)" + std::to_string(instance.threads);
  json += R"(,"iterations":)" + std::to_string(family.iterations_);
  json += R"(,"keepsOwnTime":)" + json_bool(family.use_manual_time_);
  json += R"(,"overridden":[)" + overridden_settings(family) + ']';
  return json + '}';
}

inline std::string describe_instances(const std::vector<Instance>& instances) {
  std::string listed;
  for (const Instance& instance : instances) append_item(listed, describe_instance(instance));
  return '[' + listed + ']';
}

}  // namespace hotpath
