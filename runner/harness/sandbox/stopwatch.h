// Stands between the host and a command, and times the command's answers. See docs/challenges.md.
//
// The host sends a turn: one line of requests, with a tab between them. The command is resumed, is given each request
// once it has answered the one before, and is stopped after its last answer. So no delay of the host's is timed. The
// kernel stamps each answer as it is written, so neither is a delay of the supervisor's. An empty request only waits for
// a further line. The host then gets a line for each request, as grading/stopwatch.ts reads it:
//
//   answered WALL_NS RAN_NS WAITED_NS IDLE_NS STOLEN_NS COMPLETE ANSWER
//
// While an answer is long in coming, it gets the same figures so far, after `waiting`.
#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstring>
#include <deque>
#include <sstream>
#include <string>
#include <vector>

#include "accounting.h"

namespace stopwatch {

constexpr size_t kMaxAnswerBytes = size_t{1} << 19;
constexpr size_t kMaxMessageBytes = size_t{1} << 16;
constexpr long kReportEveryNs = 250'000'000;

inline long now_ns() { return accounting::clock_ns(CLOCK_MONOTONIC); }

// Only these two calls can send a descriptor with an answer, and closing one could keep the supervisor waiting.
inline bool forbid_sending_descriptors() {
  std::array<sock_filter, 5> program{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_sendmsg, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_sendmmsg, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog filter{program.size(), program.data()};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

class Stopwatch {
 public:
  // Takes over the host's channel. Returns the channel that the command is to have instead, or -1.
  int take_over_channel(int host) {
    std::array<int, 2> ends{};
    const int on = 1;
    // A stream socket carries no time stamps.
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0) return -1;
    if (setsockopt(ends[0], SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on) != 0) return -1;
    if (sched_getaffinity(0, sizeof cores_, &cores_) != 0 || !forbid_sending_descriptors()) return -1;
    host_ = host;
    command_ = ends[0];
    return ends[1];
  }

  [[nodiscard]] bool in_turn() const { return !requests_.empty(); }

  // What to wait for before the next call of `serve`.
  [[nodiscard]] pollfd poll_entry() const {
    if (host_ < 0) return {.fd = -1, .events = 0, .revents = 0};
    return {.fd = in_turn() ? command_ : host_, .events = POLLIN, .revents = 0};
  }

  // Does whatever can be done without waiting.
  void serve() {
    if (host_ < 0) return;
    if (!in_turn()) read_from_host();
    if (in_turn()) read_from_command();
    if (host_ >= 0 && in_turn() && now_ns() - reported_ns_ >= kReportEveryNs) {
      reported_ns_ = now_ns();
      const accounting::Snapshot so_far = accounting::take_snapshot(cores_);
      write_to_host("waiting " + figures(reported_ns_ - started_ns_, 0, so_far) + "\n");
    }
  }

 private:
  void read_from_host() {
    const ssize_t size = recv(host_, message_.data(), message_.size(), MSG_DONTWAIT);
    if (size == 0) {
      close_host_channel();
      return;
    }
    if (size > 0) from_host_.append(message_.data(), static_cast<size_t>(size));
    if (!from_host_.ends_with('\n')) return;
    from_host_.back() = '\t';
    std::istringstream turn(from_host_);
    for (std::string request; std::getline(turn, request, '\t');) requests_.push_back(request);
    from_host_.clear();
    before_ = accounting::take_snapshot(cores_);
    started_ns_ = now_ns();
    kill(-1, SIGCONT);
    send_request();
  }

  void send_request() {
    reported_ns_ = started_ns_;
    if (requests_.front().empty()) return;
    const std::string line = requests_.front() + "\n";
    // A command that does not read its requests gives no answer, and so meets the time limit.
    send(command_, line.data(), line.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  }

  // It takes one message a call, so that a command that floods it cannot keep the supervisor from its limits.
  void read_from_command() {
    iovec part{.iov_base = message_.data(), .iov_len = message_.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control{};
    msghdr header{};
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
    const ssize_t size = recvmsg(command_, &header, MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN) return;
    if (size <= 0 || answer_.size() > kMaxAnswerBytes) {
      close_host_channel();
      return;
    }
    answer_.append(message_.data(), static_cast<size_t>(size));
    if (!answer_.ends_with('\n')) return;
    timespec stamp{};
    std::memcpy(&stamp, CMSG_DATA(reinterpret_cast<cmsghdr*>(control.data())), sizeof stamp);
    // The stamp is by the time of day, which can be set, so only its age is used.
    const long received_ns = now_ns();
    const long age_ns = accounting::clock_ns(CLOCK_REALTIME) - accounting::as_ns(stamp);
    finish_request(std::clamp(received_ns - age_ns, started_ns_, received_ns));
  }

  void finish_request(long answered_ns) {
    requests_.pop_front();
    if (!in_turn()) kill(-1, SIGSTOP);
    const accounting::Snapshot after = accounting::take_snapshot(cores_);
    // Within a turn, one time ends where the next begins, so that a command has no moment in which to work untimed.
    const long ended_ns = in_turn() ? now_ns() : answered_ns;
    // Each line to the host must start with the supervisor's own figures.
    std::replace(answer_.begin(), answer_.end() - 1, '\n', ' ');
    answers_ += "answered " + figures(ended_ns - started_ns_, ended_ns - answered_ns, after) + " " + answer_;
    answer_.clear();
    before_ = after;
    started_ns_ = ended_ns;
    if (in_turn()) {
      send_request();
      return;
    }
    write_to_host(answers_);
    answers_.clear();
  }

  // `kept_waiting_ns` is how long the command had to wait for its next request.
  [[nodiscard]] std::string figures(long wall_ns, long kept_waiting_ns, const accounting::Snapshot& after) const {
    const accounting::Spent spent = accounting::between(before_, after);
    std::ostringstream text;
    text << wall_ns << ' ' << spent.ran_ns << ' ' << spent.waited_ns + kept_waiting_ns << ' ' << spent.idle_ns << ' '
         << spent.stolen_ns << ' ' << spent.complete;
    return text.str();
  }

  void write_to_host(const std::string& text) const {
    size_t sent = 0;
    while (sent < text.size()) {
      const ssize_t size = send(host_, text.data() + sent, text.size() - sent, MSG_NOSIGNAL);
      if (size <= 0) return;
      sent += static_cast<size_t>(size);
    }
  }

  // The turn stays open, so that a command that is dying can finish, and the host learn why.
  void close_host_channel() {
    shutdown(host_, SHUT_RDWR);
    host_ = -1;
  }

  int host_ = -1;
  int command_ = -1;
  cpu_set_t cores_{};
  std::vector<char> message_ = std::vector<char>(kMaxMessageBytes);
  std::string from_host_;
  // The first of them is being timed.
  std::deque<std::string> requests_;
  // As much of the current answer as has arrived.
  std::string answer_;
  // The lines for the host, which get sent when the turn is over.
  std::string answers_;
  accounting::Snapshot before_;
  long started_ns_ = 0;
  long reported_ns_ = 0;
};

}  // namespace stopwatch
