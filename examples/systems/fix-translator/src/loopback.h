// TCP on 127.0.0.1, as thinly as it can be wrapped.
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <string>
#include <system_error>
#include <utility>

class Socket {
 public:
  // With a port of 0, the kernel chooses.
  static Socket listen(uint16_t port = 0) {
    Socket made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    made.set(SOL_SOCKET, SO_REUSEADDR, 1);
    made.use(::bind, port, "listen on");
    check(::listen(made.id_, 8), "listen");
    return made;
  }

  static Socket connect(uint16_t port) {
    Socket made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    made.use(::connect, port, "connect to");
    return made;
  }

  Socket accept() const { return Socket(accept4(id_, nullptr, nullptr, SOCK_CLOEXEC)); }

  uint16_t port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    check(getsockname(id_, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    return ntohs(address.sin_port);
  }

  // Waits for some bytes, which last until the next call. None is the end.
  std::string_view read() {
    ssize_t size = 0;
    while ((size = recv(id_, bytes_.data(), bytes_.size(), 0)) < 0 && errno == EINTR) {}
    return {bytes_.data(), size < 0 ? 0 : static_cast<size_t>(size)};
  }

  // Writes and clears them. False if the other end has gone, or takes nothing.
  bool write(std::string& bytes) const {
    for (size_t done = 0; done < bytes.size();) {
      const ssize_t size = send(id_, &bytes[done], bytes.size() - done, MSG_NOSIGNAL);
      if (size < 0 && errno != EINTR) return false;
      if (size > 0) done += size;
    }
    bytes.clear();
    return true;
  }

  int id() const { return id_; }
  int release() { return std::exchange(id_, -1); }
  Socket(Socket&& other) noexcept : id_(other.release()) {}
  ~Socket() { close(id_); }

 private:
  explicit Socket(int id) : id_(check(id, "socket")) {
    set(IPPROTO_TCP, TCP_NODELAY, 1);  // Or a small message may wait for company.
    set(SOL_SOCKET, SO_SNDTIMEO, timeval{5, 0});
  }

  static int check(int result, const std::string& what) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), what);
    return result;
  }

  void set(int level, int option, auto value) const { setsockopt(id_, level, option, &value, sizeof value); }

  void use(auto call, uint16_t port, const std::string& verb) const {
    const std::string what = "Cannot " + verb + " port " + std::to_string(port);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    check(call(id_, reinterpret_cast<const sockaddr*>(&address), sizeof address), what);
  }

  int id_;
  std::array<char, 8192> bytes_{};
};
