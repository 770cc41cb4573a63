// A channel's file in /dev/shm, and the locks on it that show who is alive.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

namespace ipc {

enum class Cause : uint8_t {
  kInvalid,  // A name, a shape or a size that is not allowed.
  kMissing,
  kInUse,
  kStale,    // Its owner has gone.
  kForeign,  // Not a channel, or another version's, or another user's.
  kFull,     // No seat is free.
  kSystem,
};

class Error : public std::runtime_error {
 public:
  Error(Cause cause, const std::string& name, const std::string& what)
      : std::runtime_error("Channel \"" + name + "\": " + what), cause_(cause) {}
  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

namespace detail {

inline Error system_error(const std::string& name, int code = errno) {
  return {Cause::kSystem, name, std::generic_category().message(code)};
}

inline std::string path_of(const std::string& name) {
  const auto plain = [](char letter) {
    return letter == '-' || letter == '_' || (letter >= '0' && letter <= '9') ||
           ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
  };
  if (name.empty() || name.size() > 100 || !std::ranges::all_of(name, plain)) {
    throw Error(Cause::kInvalid, name,
                "a name is 1 to 100 letters, digits, dashes and underscores");
  }
  return "/dev/shm/ipc." + name;
}

// A lock is on one byte, and belongs to this open file. The kernel lets go of
// it when the process ends, however that happens. Unlike a process id, it
// cannot come to mean somebody else. A forked child shares it.
class File {
 public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  int descriptor() const { return descriptor_; }

  bool try_lock(off_t byte) const {
    flock lock = lock_on(byte);
    return fcntl(descriptor_, F_OFD_SETLK, &lock) == 0;
  }

  void unlock(off_t byte) const {
    flock lock = lock_on(byte);
    lock.l_type = F_UNLCK;
    fcntl(descriptor_, F_OFD_SETLK, &lock);
  }

  // If it cannot tell, it says yes: nobody is taken for dead in doubt.
  bool is_locked_by_another(off_t byte) const {
    flock lock = lock_on(byte);
    return fcntl(descriptor_, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
  }

 private:
  using flock = struct ::flock;

  static flock lock_on(off_t byte) {
    flock lock{};
    lock.l_type = F_WRLCK;
    lock.l_whence = SEEK_SET;
    lock.l_start = byte;
    lock.l_len = 1;
    return lock;
  }

  int descriptor_;
};

// A seat's lock is on the seat's own first byte, so these two are free.
inline constexpr off_t kOwnerLock = 0;
inline constexpr off_t kRemoverLock = 1;

}  // namespace detail
}  // namespace ipc
