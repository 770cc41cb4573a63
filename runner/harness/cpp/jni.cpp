// Does for the Java harness what Java cannot do, such as choosing a core. See Kernel.java and Team.java.
#include <csignal>
#include <cstdint>
#include <ctime>

#include "caches.h"
#include "cores.h"

// The first two parameters of each are JNI's environment and the class.
extern "C" {
void Java_hotpath_Kernel_moveToCore(void*, void*, int32_t from, int32_t steps, bool pin) {
  hotpath::move_to_core(from, steps, pin);
}
void Java_hotpath_Kernel_unpin(void*, void*) { hotpath::unpin(); }
int32_t Java_hotpath_Kernel_currentCore(void*, void*) { return sched_getcpu(); }
double Java_hotpath_Kernel_waitedNs(void*, void*) { return hotpath::waited_ns(); }
int64_t Java_hotpath_Kernel_timesBlocked(void*, void*) { return hotpath::times_blocked(); }
int64_t Java_hotpath_Kernel_processCpuNs(void*, void*) {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}
void Java_hotpath_Kernel_readHeap(void*, void*, int64_t bottom_bytes, int64_t top_bytes) {
  hotpath::refill_caches_from_heap(bottom_bytes, top_bytes);
}
void Java_hotpath_Kernel_stopProcess(void*, void*) { (void)std::raise(SIGSTOP); }

int32_t Java_hotpath_Team_cores(void*, void*) {
  cpu_set_t allowed;
  return sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
void Java_hotpath_Team_pinToCore(void*, void*, int32_t index) {
  hotpath::unpin();
  // Counting from the last possible core wraps round to the first that is allowed.
  hotpath::move_to_core(CPU_SETSIZE - 1, index + 1, true);
}
}
