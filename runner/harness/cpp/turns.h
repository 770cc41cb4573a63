// Stops a timed loop every few milliseconds so that other benchmarks can have a turn, without changing the loop's code.
//
// A timer on the thread's own CPU time interrupts the loop, so a turn never ends in the middle of a sleep. Nor does it
// end where the snippet could notice: once the loop has read a clock, or while another thread may be asleep.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <string_view>

#include "caches.h"
#include "channel.h"
#include "clocks.h"
#include "cores.h"

namespace hotpath {

// `task` is a thread's folder in /proc. In its `stat`, the state follows the name, which is in brackets.
inline bool is_running(int tasks, const char* task) {
  const int folder = openat(tasks, task, O_RDONLY | O_DIRECTORY);
  const int file = openat(folder, "stat", O_RDONLY);
  std::array<char, 64> text{};
  const bool was_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  close(folder);
  const char* name_end = std::strrchr(text.data(), ')');
  return was_read && name_end != nullptr && name_end[2] == 'R';
}

// It makes the system call itself, because readdir allocates and a signal handler must not.
inline bool every_thread_is_running() {
  if (other_threads.alive() == 0) return true;
  const int tasks = open("/proc/self/task", O_RDONLY | O_DIRECTORY);
  alignas(dirent64) std::array<char, 4096> entries{};
  const long size = syscall(SYS_getdents64, tasks, entries.data(), entries.size());
  bool running = size > 0;
  long offset = 0;
  while (running && offset < size) {
    const auto* entry = reinterpret_cast<const dirent64*>(&entries[offset]);
    running = entry->d_name[0] == '.' || is_running(tasks, entry->d_name);
    offset += entry->d_reclen;
  }
  close(tasks);
  return running;
}

struct TurnSettings {
  int64_t length_ns = 0;    // With 0, the loop is never stopped.
  size_t refill_bytes = 0;  // How much of its data, at most, to bring back into the caches before each turn.
};

// Only the benchmark's first thread calls its functions.
class Turns {
 public:
  // How long the thread waited for a core on its way back from being stopped, which says nothing of the machine.
  double waited_between_ns = 0;
  // What being stopped has cost so far. Every other thread blocks just once for each stop.
  std::atomic<long> stops = 0;
  long blocked_between = 0;

  // Waits at the start of the loop until the runner gives it its first turn.
  void begin(TurnSettings settings) {
    turn_ns_ = settings.length_ns;
    refill_bytes_ = settings.refill_bytes;
    used_ns_ = 0;
    waited_between_ns = 0;
    if (turn_ns_ == 0) return;
    wait_for_turn();
    start_turn();
  }

  // From now on, turns end by themselves.
  void start_timer();

  void end() {
    if (has_timer_) timer_delete(timer_);
    has_timer_ = false;
    if (turn_ns_ > 0) benchmark_clock.try_leaving_out([this] { return taken_by_machine_ns(clock_ns()); });
    turn_ns_ = 0;
  }

  [[nodiscard]] bool is_over(int64_t now_ns) const { return turn_ns_ > 0 && now_ns - began_ns_ >= turn_ns_; }

  // Ends the turn if that is safe, and returns when the next one begins.
  bool try_ending_turn() {
    bool turn_ended = false;
    benchmark_clock.try_leaving_out([&] {
      const int64_t ended_ns = clock_ns();
      turn_ended = !benchmark_clock.snippet_read_clock() && every_thread_is_running();
      // Looking at the other threads takes time, which is not the benchmark's.
      if (!turn_ended) return clock_ns() - ended_ns;
      const int64_t taken_ns = taken_by_machine_ns(ended_ns);
      used_ns_ += ended_ns - began_ns_;
      wait_for_turn();
      start_turn();
      return taken_ns + began_ns_ - ended_ns;
    });
    return turn_ended;
  }

  // In a turn with a pause, there is no telling whether the machine took its time from the part that was timed.
  void note_pause() { paused_ = true; }

  // The time that a child process takes from this one is the benchmark's own.
  void note_fork() { forked_ = true; }

 private:
  static void on_timer(int /*signal*/);

  void set_timer(int64_t cpu_ns) {
    const itimerspec once{.it_interval = {}, .it_value = as_timespec(cpu_ns)};
    timer_settime(timer_, 0, &once, nullptr);
  }

  void start_turn() {
    paused_ = false;
    blocked_at_start_ = times_blocked();
    cpu_ns_at_start_ = clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    began_ns_ = clock_ns();
  }

  // A thread that never blocked wanted its core for the whole turn. So any part of the turn in which none of the
  // process's threads ran went to another process, or to the host of a virtual machine.
  [[nodiscard]] int64_t taken_by_machine_ns(int64_t ended_ns) const {
    if (paused_ || forked_ || benchmark_clock.snippet_read_clock()) return 0;
    if (times_blocked() != blocked_at_start_) return 0;
    const int64_t used_cpu_ns = clock_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_ns_at_start_;
    return std::max<int64_t>(0, ended_ns - began_ns_ - used_cpu_ns);
  }

  void wait_for_turn() {
    const long blocked_before = times_blocked();
    const int64_t cpu_before_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    const double waited_before_ns = waited_ns();
    // The message is put together in place, because a signal handler must not allocate.
    std::array<char, 100> line{};
    char* const last = line.data() + line.size();
    char* end = std::ranges::copy(std::string_view(R"({"type":"turn","usedNs":)"), line.data()).out;
    end = std::to_chars(end, last, used_ns_).ptr;
    end = std::ranges::copy(std::string_view(R"(,"core":)"), end).out;
    end = std::to_chars(end, last, sched_getcpu()).ptr;
    end = std::ranges::copy(std::string_view("}\n"), end).out;
    const Request go = exchange({line.data(), end});
    // Cores differ in speed from moment to moment, so a turn is taken where the last process had its own.
    if (other_threads.alive() == 0) move_to_core(static_cast<int>(go.argument(0)), 0);
    if (refill_bytes_ > 0 && other_threads.alive() == 0) refill_caches(refill_bytes_);
    waited_between_ns += waited_ns() - waited_before_ns;
    BenchmarkClock::leave_out_cpu_time(clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_before_ns);
    blocked_between += times_blocked() - blocked_before;
    stops.fetch_add(1, std::memory_order_seq_cst);
  }

  int64_t turn_ns_ = 0;
  size_t refill_bytes_ = 0;
  int64_t used_ns_ = 0;  // By the turns that have ended.
  // These three are from the start of the current turn.
  int64_t began_ns_ = 0;
  int64_t cpu_ns_at_start_ = 0;
  long blocked_at_start_ = 0;
  bool paused_ = false;
  bool forked_ = false;
  bool has_timer_ = false;
  timer_t timer_{};
};
inline constinit Turns turns;

inline void Turns::start_timer() {
  if (turn_ns_ == 0) return;
  struct sigaction action {};
  action.sa_handler = on_timer;
  action.sa_flags = SA_RESTART;
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGRTMAX - 1;
  event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));
  sigaction(event.sigev_signo, &action, nullptr);
  has_timer_ = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0;
  if (has_timer_) set_timer(turn_ns_);
}

inline void Turns::on_timer(int /*signal*/) {
  if (!turns.has_timer_ || benchmark_clock.snippet_read_clock()) return;
  const int saved_errno = errno;
  // The kernel looks at this timer once a tick, so a short wait means the next tick.
  constexpr int64_t kRetryNs = 500'000;
  turns.set_timer(turns.try_ending_turn() ? turns.turn_ns_ : kRetryNs);
  errno = saved_errno;
}

}  // namespace hotpath
