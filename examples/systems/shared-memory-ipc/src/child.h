// A process that runs a function, for the tests, the benchmark and the lesson.
#pragma once

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <string>
#include <system_error>
#include <utility>

// It does not outlive this object, nor this process.
class Child {
 public:
  explicit Child(const auto& work) : id_(flush_and_fork()) {
    if (id_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int status = 0;
    try {
      work();
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
      status = 1;
    }
    std::fflush(nullptr);
    _exit(status);  // The parent's objects are not ours to destroy.
  }
  Child(Child&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  ~Child() { end(); }

  // Waits for it, and says whether its function returned.
  bool succeeded() {
    int status = -1;
    if (id_ > 0) waitpid(std::exchange(id_, 0), &status, 0);
    return status == 0;
  }

  void signal(int number) const {
    if (id_ > 0) kill(id_, number);
  }

  void end(int number = SIGKILL) {
    signal(number);
    succeeded();
  }

 private:
  static pid_t flush_and_fork() {
    std::fflush(nullptr);
    const pid_t id = fork();
    if (id < 0) throw std::system_error(errno, std::generic_category(), "fork");
    return id;
  }

  pid_t id_;
};

// A channel's name that no other call, in any process, has now.
inline std::string fresh_name() {
  static int made = 0;
  return "trial-" + std::to_string(getpid()) + "-" + std::to_string(++made);
}
