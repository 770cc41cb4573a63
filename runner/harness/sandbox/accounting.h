// Reads what the kernel knows of how a job and its cores have spent their time. The job can alter none of it.
#pragma once

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <map>
#include <sstream>
#include <string>

#include "proc.h"
#include "scheduling.h"

namespace accounting {

inline long as_ns(const timespec& time) { return time.tv_sec * scheduling::kSecondNs + time.tv_nsec; }

inline long clock_ns(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return as_ns(time);
}

// Running totals, of which only the differences mean anything.
struct Snapshot {
  // By process, with its threads that have ended.
  std::map<std::string, long> ran_ns;
  // By thread: how long it was ready to run, while something else had the core.
  std::map<std::string, long> waited_ns;
  // The kernel counts these two in ticks of 10 ms. Time is stolen by the host of a virtual machine.
  long idle_ns = 0;
  long stolen_ns = 0;
  // It changes whenever a thread or a process is started in the sandbox.
  long newest_id = 0;
  // The CPU time of a thread that is running on another core can be a tick out of date.
  bool all_on_our_core = true;
};

inline void add_cores(Snapshot& snapshot, const cpu_set_t& cores) {
  // The columns are those of proc_stat(5).
  constexpr size_t kIdle = 3;
  constexpr size_t kWaitingForDisk = 4;
  constexpr size_t kStolen = 7;
  const long tick_ns = scheduling::kSecondNs / sysconf(_SC_CLK_TCK);
  std::istringstream lines(proc::read_file("/proc/stat"));
  for (std::string line; std::getline(lines, line) && line.starts_with("cpu");) {
    std::istringstream fields(line);
    std::string name;
    fields >> name;
    if (name == "cpu" || !CPU_ISSET(scheduling::core_named(name), &cores)) continue;
    std::array<long, kStolen + 1> ticks{};
    for (long& count : ticks) fields >> count;
    snapshot.idle_ns += (ticks[kIdle] + ticks[kWaitingForDisk]) * tick_ns;
    snapshot.stolen_ns += ticks[kStolen] * tick_ns;
  }
}

inline Snapshot take_snapshot(const cpu_set_t& cores) {
  Snapshot snapshot;
  // The last field of this file is the newest process id.
  const std::string load = proc::read_file("/proc/loadavg");
  snapshot.newest_id = proc::parse_number(load.c_str() + (load.rfind(' ') + 1));
  for (const std::string& pid : proc::list_folder("/proc")) {
    const auto id = static_cast<pid_t>(proc::parse_number(pid.c_str()));
    clockid_t clock = 0;
    if (id <= 1 || clock_getcpuclockid(id, &clock) != 0) continue;
    snapshot.ran_ns[pid] = clock_ns(clock);
    const std::string tasks = "/proc/" + pid + "/task/";
    for (const std::string& thread : proc::list_folder(tasks)) {
      snapshot.waited_ns[thread] = scheduling::times_of(tasks + thread).waited_ns;
      if (scheduling::state_of(tasks + thread).core != sched_getcpu()) snapshot.all_on_our_core = false;
    }
  }
  add_cores(snapshot, cores);
  return snapshot;
}

struct Spent {
  long ran_ns = 0;
  long waited_ns = 0;
  long idle_ns = 0;
  long stolen_ns = 0;
  // Whether `ran_ns` and `waited_ns` are sure to cover every thread.
  bool complete = false;
};

inline long total_increase(const std::map<std::string, long>& before, const std::map<std::string, long>& after) {
  long total = 0;
  for (const auto& [id, ns] : after) {
    const auto earlier = before.find(id);
    const long earlier_ns = earlier == before.end() ? 0 : earlier->second;
    total += std::max(0L, ns - earlier_ns);
  }
  return total;
}

inline Spent between(const Snapshot& before, const Snapshot& after) {
  const bool same_threads = before.newest_id == after.newest_id && before.waited_ns.size() == after.waited_ns.size();
  return {.ran_ns = total_increase(before.ran_ns, after.ran_ns),
          .waited_ns = total_increase(before.waited_ns, after.waited_ns),
          .idle_ns = after.idle_ns - before.idle_ns,
          .stolen_ns = after.stolen_ns - before.stolen_ns,
          .complete = same_threads && before.all_on_our_core && after.all_on_our_core};
}

}  // namespace accounting
