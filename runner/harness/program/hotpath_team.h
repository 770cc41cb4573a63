// Threads for a Hotpath program, each on a core of its own. See docs/programs.md.
#pragma once

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <thread>
#include <vector>

#include "hotpath.h"

namespace hotpath {

// The cores that the program may use, as the kernel numbers them. The first call settles it.
inline const std::vector<int>& cores() {
  static const std::vector<int> listed = [] {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) std::abort();
    std::vector<int> found;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) found.push_back(core);
    }
    return found;
  }();
  return listed;
}

// Moves the calling thread to that core, and keeps it there.
inline void pin(int core) {
  cores();  // It must see the allowed cores before this thread is down to one.
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core, &only);
  if (sched_setaffinity(0, sizeof only, &only) != 0) std::abort();
}

// Calls work(0), work(1) and so on, all at once, each in a thread on that one of the cores. Returns the nanoseconds from
// when the first began until the last ended.
template <typename Work>
int64_t team_on(const std::vector<int>& thread_cores, Work work) {
  const int size = static_cast<int>(thread_cores.size());
  std::atomic<int> ready{0};
  std::vector<int64_t> began(size);
  std::vector<int64_t> ended(size);
  std::vector<std::thread> threads;
  threads.reserve(size);
  for (int member = 0; member < size; ++member) {
    threads.emplace_back([&, member] {
      pin(thread_cores[member]);
      // No thread begins until all of them are on their cores.
      ready.fetch_add(1, std::memory_order_seq_cst);
      while (ready.load(std::memory_order_seq_cst) < size) std::this_thread::yield();
      began[member] = now();
      work(member);
      ended[member] = now();
    });
  }
  for (std::thread& thread : threads) thread.join();
  if (size == 0) return 0;
  return *std::max_element(ended.begin(), ended.end()) - *std::min_element(began.begin(), began.end());
}

// The same with that many threads, each on its own core as far as there are any.
template <typename Work>
int64_t team(int threads, Work work) {
  std::vector<int> thread_cores(threads);
  for (size_t member = 0; member < thread_cores.size(); ++member) {
    thread_cores[member] = cores()[member % cores().size()];
  }
  return team_on(thread_cores, work);
}

}  // namespace hotpath
