// Sets a command's cores, counters and further seccomp filter, between starting its process and running it.
#pragma once

#include <linux/filter.h>
#include <linux/perf_event.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <vector>

namespace confinement {

// The numbers are separated by spaces.
inline std::vector<unsigned long> parse_numbers(const char* list) {
  std::vector<unsigned long> found;
  while (true) {
    char* end = nullptr;
    const unsigned long value = std::strtoul(list, &end, 10);
    if (end == list) return found;
    found.push_back(value);
    list = end;
  }
}

// With no cores listed, the command may use the supervisor's own.
inline bool restrict_to_cores(const char* cores) {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  for (const unsigned long core : parse_numbers(cores)) CPU_SET(core, &allowed);
  if (CPU_COUNT(&allowed) == 0) return true;
  return sched_setaffinity(0, sizeof allowed, &allowed) == 0;
}

// `events` has a perf type and config for each counter. Counter N becomes descriptor 3 + N, if the machine has it.
// They start disabled, and count only this process and its threads, in user mode.
inline void open_counters(const char* events) {
  const std::vector<unsigned long> listed = parse_numbers(events);
  for (size_t index = 0; index + 1 < listed.size(); index += 2) {
    perf_event_attr event{};
    event.size = sizeof event;
    event.type = listed[index];
    event.config = listed[index + 1];
    event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    event.disabled = 1;
    event.inherit = 1;
    event.exclude_kernel = 1;
    event.exclude_hv = 1;
    const int opened = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0));
    const int descriptor = STDERR_FILENO + 1 + static_cast<int>(index / 2);
    if (opened < 0 || opened == descriptor) continue;
    dup2(opened, descriptor);
    close(opened);
  }
}

// The sandbox's own filter, which this adds to, has already refused other architectures' calls.
inline bool forbid_more_counters() {
  std::array<sock_filter, 4> program{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog filter{program.size(), program.data()};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace confinement
