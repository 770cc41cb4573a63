// Process 1 of a sandbox. It starts the job's commands side by side, stops the job at a limit, and sends out the
// files left in /tmp/out, so that the host never opens a path that the job could write.
//
//   supervisor MEMORY_BYTES MAX_TASKS CORES EVENTS (CHANNEL_FD ARG_COUNT ARG...)...
//
// MEMORY_BYTES is 0 where a cgroup does that job. A command's channel becomes its standard input.
// CORES and EVENTS are lists of numbers, which may be empty: see confinement.h.
// Lines on the report channel:
//   exit INDEX CODE SIGNAL | paused | limit memory|processes|disk | file NAME SIZE, then the bytes | done
// When a command stops itself, the supervisor stops all of the job's processes and reports `paused`. The host sends `r`
// on the report channel to resume them.
// With WATCH_SCHEDULING in the environment, a `scheduling` line comes before the files: see scheduling.h.
// With FIXED_ADDRESSES in the environment, the commands start with address randomisation turned off.
// With STOPWATCH in the environment, the one command runs only in turns, and its answers are timed: see stopwatch.h.
//
//   supervisor idle-loop MILLISECONDS FILE
//
// That form is a command of its own, which every sandbox therefore has without compiling it: see idle_loop.h.
//
// The job cannot signal process 1, and this process is not dumpable, so /proc/1/fd and /proc/1/mem are shut as well.
#include <fcntl.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "confinement.h"
#include "idle_loop.h"
#include "proc.h"
#include "scheduling.h"
#include "stopwatch.h"

namespace {

using proc::entries;
using proc::number;

constexpr int kReport = 3;
constexpr int kCheckEveryMs = 10;
// Paused processes use nothing more, and looking at them would disturb whichever sandbox has its turn.
constexpr int kCheckPausedEveryMs = 200;
constexpr long kInodeBytes = 1024;
// The kernel's cap sits above the limit, so that a job which passes the limit is seen to.
constexpr long kSpareTasks = 16;

struct Usage {
  long tasks = 0;
  long bytes = 0;
  bool disk_full = false;
};

[[noreturn]] void fail(const char* what) {
  std::perror(what);
  _exit(1);
}

std::string status_of(const std::string& task) { return proc::contents(task + "/status"); }

long field(const std::string& status, const char* name) {
  const size_t at = status.find(name);
  return at == std::string::npos ? 0 : number(status.c_str() + at + std::strlen(name));
}

Usage measure() {
  Usage usage;
  for (const std::string& pid : entries("/proc")) {
    if (number(pid.c_str()) <= 1) continue;
    std::string status = status_of("/proc/" + pid);
    usage.tasks += field(status, "\nThreads:");
    // Once its first thread has ended, a process's memory shows only under the others.
    if (status.find("\nRssAnon:") == std::string::npos) {
      const std::string tasks = "/proc/" + pid + "/task/";
      const std::vector<std::string> threads = entries(tasks);
      if (!threads.empty()) status = status_of(tasks + threads.back());
    }
    for (const char* kind : {"\nRssAnon:", "\nRssShmem:", "\nVmSwap:", "\nVmPTE:"}) {
      usage.bytes += field(status, kind) * 1024;
    }
  }
  for (const char* folder : {"/tmp", "/dev/shm"}) {
    struct statvfs disk {};
    if (statvfs(folder, &disk) != 0) fail("statvfs");
    usage.bytes += static_cast<long>((disk.f_blocks - disk.f_bfree) * disk.f_frsize);
    usage.bytes += static_cast<long>(disk.f_files - disk.f_ffree) * kInodeBytes;
    usage.disk_full = usage.disk_full || disk.f_bavail == 0;
  }
  return usage;
}

void enforce(long memory_bytes, long max_tasks) {
  const Usage usage = measure();
  const char* limit = nullptr;
  if (usage.disk_full) limit = "disk";
  if (memory_bytes > 0 && usage.bytes > memory_bytes) limit = "memory";
  if (usage.tasks > max_tasks) limit = "processes";
  if (limit == nullptr) return;
  dprintf(kReport, "limit %s\n", limit);
  _exit(0);  // The kernel ends every other process of the sandbox with this one.
}

void set_limit(int resource, long value) {
  const rlimit limit{static_cast<rlim_t>(value), static_cast<rlim_t>(value)};
  setrlimit(resource, &limit);  // It fails only where the limit is lower already.
}

// Older kernels count all of a user's processes against RLIMIT_NPROC, in the sandbox or not.
bool counts_tasks_per_namespace() {
  utsname system{};
  uname(&system);
  return strverscmp(system.release, "5.14") >= 0;
}

pid_t start(int channel, const char* cores, const char* events, std::vector<char*> args) {
  const pid_t pid = fork();
  if (pid < 0) fail("fork");
  if (pid > 0) return pid;
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  dup2(channel, STDIN_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  for (const std::string& descriptor : entries("/proc/self/fd")) {
    if (number(descriptor.c_str()) > STDERR_FILENO) close(static_cast<int>(number(descriptor.c_str())));
  }
  if (!confinement::keep_to(cores)) fail("cores");
  confinement::open_counters(events);
  if (!confinement::forbid_more_counters()) fail("seccomp");
  // If a container refuses this, the command may work all the same, and otherwise says what it lacks.
  if (std::getenv("FIXED_ADDRESSES") != nullptr) personality(ADDR_NO_RANDOMIZE);
  // Under its usual name, it would have been loaded into the supervisor too.
  if (const char* library = std::getenv("COMMAND_PRELOAD")) setenv("LD_PRELOAD", library, 1);
  args.push_back(nullptr);
  execv(args[0], args.data());
  fail(args[0]);
}

void send_files() {
  for (const std::string& name : entries("/tmp/out")) {
    if (name.find_first_of(" \n") != std::string::npos) continue;
    const int file = open(("/tmp/out/" + name).c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    struct stat about {};
    if (file >= 0 && fstat(file, &about) == 0 && S_ISREG(about.st_mode)) {
      dprintf(kReport, "file %s %ld\n", name.c_str(), about.st_size);
      for (off_t sent = 0; sent < about.st_size;) {
        if (sendfile(kReport, file, &sent, about.st_size - sent) <= 0) fail("sendfile");
      }
    }
    if (file >= 0) close(file);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (std::string_view(argv[1]) == "idle-loop") return idle_loop::run(number(argv[2]), argv[3]) ? 0 : 1;

  const long memory_bytes = number(argv[1]);
  const long max_tasks = number(argv[2]);
  prctl(PR_SET_DUMPABLE, 0);
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_NOFILE, 1024);
  if (counts_tasks_per_namespace()) set_limit(RLIMIT_NPROC, max_tasks + kSpareTasks);

  sigset_t exits;
  sigemptyset(&exits);
  sigaddset(&exits, SIGCHLD);
  sigprocmask(SIG_BLOCK, &exits, nullptr);
  const int exit_events = signalfd(-1, &exits, SFD_NONBLOCK);

  // The host sends one byte once this process is in its cgroup.
  char go = 0;
  if (read(kReport, &go, 1) != 1) fail("start");

  std::optional<scheduling::Watch> watch;
  if (std::getenv("WATCH_SCHEDULING") != nullptr) watch.emplace(confinement::numbers(argv[3]));

  std::optional<stopwatch::Stopwatch> timer;
  if (std::getenv("STOPWATCH") != nullptr) {
    // While this process has the command's core, the kernel's account of the command's time is up to date.
    if (!confinement::keep_to(argv[3])) fail("cores");
    timer.emplace();
  }

  std::vector<pid_t> commands;
  for (long at = 5; at < argc;) {
    int channel = static_cast<int>(number(argv[at]));
    if (timer) channel = timer->interpose(channel);
    if (channel < 0) fail("stopwatch");
    const long count = number(argv[at + 1]);
    commands.push_back(start(channel, argv[3], argv[4], {argv + at + 2, argv + at + 2 + count}));
    close(channel);
    at += 2 + count;
  }

  bool paused = false;
  auto checked_at = std::chrono::steady_clock::now();
  for (size_t running = commands.size(); running > 0;) {
    std::array<pollfd, 3> events{{{exit_events, POLLIN, 0}, {kReport, POLLIN, 0}, {-1, 0, 0}}};
    if (timer) events[2] = timer->awaited();
    poll(events.data(), events.size(), kCheckEveryMs);
    signalfd_siginfo event{};
    while (read(exit_events, &event, sizeof event) > 0) {
    }
    char order = 0;
    const bool dismissed = events[1].revents != 0 && read(kReport, &order, 1) != 1;
    if (order == 'r') {
      paused = false;
      kill(-1, SIGCONT);
    }
    if (timer) {
      timer->serve();
      paused = !timer->in_turn();
    }
    if (paused) kill(-1, SIGSTOP);  // Again each time, as a timer of the job's can send SIGCONT.
    const auto now = std::chrono::steady_clock::now();
    const bool check_is_due = now - checked_at >= std::chrono::milliseconds(paused ? kCheckPausedEveryMs : kCheckEveryMs);
    if (check_is_due || dismissed) {
      enforce(memory_bytes, max_tasks);
      checked_at = now;
      if (watch) watch->look_if_due();
    }
    if (dismissed) _exit(0);  // The host has finished, or gone.
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0;) {
      const auto command = std::ranges::find(commands, pid);
      if (command == commands.end()) continue;
      if (WIFSTOPPED(status)) {
        paused = true;
        kill(-1, SIGSTOP);
        dprintf(kReport, "paused\n");
        continue;
      }
      enforce(memory_bytes, max_tasks);  // A limit explains an exit, so the host must hear of it first.
      dprintf(kReport, "exit %td %d %d\n", command - commands.begin(), WIFEXITED(status) ? WEXITSTATUS(status) : 0,
              WIFSIGNALED(status) ? WTERMSIG(status) : 0);
      *command = 0;
      --running;
    }
  }
  kill(-1, SIGKILL);
  if (watch) {
    // A process's CPU time counts as the job's only once it has been waited for.
    while (wait(nullptr) > 0) {
    }
    watch->report(kReport);
  }
  send_files();
  dprintf(kReport, "done\n");
}
