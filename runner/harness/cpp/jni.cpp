// Lends cores.h to the Java harness, whose language cannot choose a core. See Workers.java and Team.java.
#include <cstdint>

#include "cores.h"

// The first two parameters of each are JNI's environment and the class.
extern "C" {
void Java_org_openjdk_jmh_runner_Workers_moveToCore(void*, void*, int32_t from, int32_t steps, bool stay) {
  hotpath::move_to_core(from, steps, stay);
}
void Java_org_openjdk_jmh_runner_Workers_stopStaying(void*, void*) { hotpath::stop_staying(); }
int32_t Java_org_openjdk_jmh_runner_Workers_currentCore(void*, void*) { return sched_getcpu(); }
double Java_org_openjdk_jmh_runner_Workers_waitedNs(void*, void*) { return hotpath::waited_ns(); }

int32_t Java_hotpath_Team_cores(void*, void*) {
  cpu_set_t allowed;
  return sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
void Java_hotpath_Team_keepTo(void*, void*, int32_t nth) {
  hotpath::stop_staying();
  hotpath::move_to_core(CPU_SETSIZE - 1, nth + 1, true);
}
}
