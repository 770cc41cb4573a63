// Preloaded into a program to profile it. A timer on its CPU time interrupts whichever thread is running, and each
// interruption adds a line to /tmp/out/stacks: the places in the program that are on the stack, innermost first, in hex.
#include <fcntl.h>
#include <link.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>

namespace {

// The kernel looks at the timer on each of its ticks, so that is the real interval if it is longer.
constexpr long kIntervalUs = 1000;
constexpr int kMostSamples = 20'000;
constexpr int kMostFrames = 128;
constexpr int kDescriptor = 500;

uintptr_t base = 0;
uintptr_t length = 0;
int stacks = -1;
std::atomic<int> taken = 0;

struct Line {
  std::array<char, size_t{kMostFrames} * 17 + 1> text;
  char* end = text.data();
  int frames = 0;
};

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* given) {
  Line& line = *static_cast<Line*>(given);
  int interrupted = 0;
  // A return address is that of the instruction after the call, which may be on the next line.
  const uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
  const uintptr_t place = address - (interrupted != 0 ? 0 : 1) - base;
  if (place < length) {
    line.end = std::to_chars(line.end, line.end + 16, place, 16).ptr;
    *line.end++ = ' ';
  }
  return ++line.frames < kMostFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void take_sample(int) {
  if (taken++ >= kMostSamples) return;
  const int error = errno;
  Line line;
  _Unwind_Backtrace(add_frame, &line);
  *line.end++ = '\n';
  if (write(stacks, line.text.data(), line.end - line.text.data()) < 0) taken = kMostSamples;
  errno = error;
}

// The first object listed is the program.
int find_program(dl_phdr_info* object, size_t, void*) {
  base = object->dlpi_addr;
  for (int at = 0; at < object->dlpi_phnum; ++at) {
    const auto& segment = object->dlpi_phdr[at];
    if (segment.p_type == PT_LOAD) length = std::max(length, segment.p_vaddr + segment.p_memsz);
  }
  return 1;
}

[[gnu::constructor]] void start() {
  dl_iterate_phdr(find_program, nullptr);
  // A benchmark's harness takes the first few descriptors to be its counters.
  const int opened = open("/tmp/out/stacks", O_WRONLY | O_CREAT | O_APPEND, 0600);
  if (opened < 0) return;
  stacks = fcntl(opened, F_DUPFD_CLOEXEC, kDescriptor);
  close(opened);
  Line unused;
  _Unwind_Backtrace(add_frame, &unused);  // Its first call sets it up, which a signal handler must not do.
  struct sigaction action {};
  action.sa_handler = take_sample;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  const itimerval timer{{0, kIntervalUs}, {0, kIntervalUs}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace
