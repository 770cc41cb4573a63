// Making a channel, and opening one that can be trusted.
#pragma once

#include <sys/mman.h>
#include <sys/stat.h>

#include "ipc_file.h"
#include "ipc_layout.h"

namespace ipc {
namespace detail {

// Opens a channel's file, whether or not it has an owner, and reads its shape.
inline File open_checked(const std::string& name, Shape& shape) {
  const auto foreign = [&](const std::string& why) {
    return Error(Cause::kForeign, name, path_of(name) + " " + why);
  };
  File file(open(path_of(name).c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
  if (file.descriptor() < 0) {
    if (errno == ENOENT) throw Error(Cause::kMissing, name, "there is none");
    if (errno == EACCES) throw foreign("is another user's");
    if (errno == ELOOP || errno == EISDIR) throw foreign("is not a channel");
    throw system_error(name);
  }
  struct stat about {};
  if (fstat(file.descriptor(), &about) != 0) throw system_error(name);
  if (about.st_uid != geteuid()) throw foreign("is another user's");
  Preamble preamble{};
  const ssize_t got = pread(file.descriptor(), &preamble, sizeof preamble, 0);
  if (got != sizeof preamble || preamble.magic != kMagic) {
    throw foreign("is not a channel");
  }
  if (preamble.version != kVersion) {
    throw foreign("has version " + std::to_string(preamble.version) +
                  ", and this reads " + std::to_string(kVersion));
  }
  shape = preamble.shape;
  if (fault_of(shape) != nullptr || bytes_of(shape) != size_t(about.st_size)) {
    throw foreign("is damaged or cut short");
  }
  return file;
}

inline File open_owned(const std::string& name, Shape& shape) {
  File file = open_checked(name, shape);
  if (file.is_locked_by_another(kOwnerLock)) return file;
  throw Error(Cause::kStale, name, "it is stale, as its owner has died");
}

// A live channel, mapped into this process.
class Segment {
 public:
  explicit Segment(const std::string& name)
      : name_(name), file_(open_owned(name, shape_)) {
    // Populated now, so that no message meets a page fault.
    void* start = mmap(nullptr, bytes_of(shape_), PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_POPULATE, file_.descriptor(), 0);
    if (start == MAP_FAILED) throw system_error(name);
    layout_ = static_cast<Layout*>(start);
  }
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;
  ~Segment() { munmap(layout_, bytes_of(shape_)); }

  const std::string& name() const { return name_; }
  const Shape& shape() const { return shape_; }
  const File& file() const { return file_; }
  Layout& layout() const { return *layout_; }
  Ring ring(size_t publisher) const { return {*layout_, shape_, publisher}; }

 private:
  std::string name_;
  Shape shape_;  // Our own copy, which was checked.
  File file_;
  Layout* layout_ = nullptr;
};

}  // namespace detail

// The name is there for as long as this is. Those who have joined by then can
// carry on afterwards.
class Channel {
 public:
  explicit Channel(const std::string& name, const Shape& shape = {})
      : path_(detail::path_of(name)), file_(create(name, shape)) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() {
    if (getpid() == owner_) unlink(path_.c_str());  // Not in a forked child.
  }

  // Removes what a dead owner left. It refuses a live channel, or a foreign file.
  static void remove_stale(const std::string& name) {
    Shape shape;
    const detail::File file = detail::open_checked(name, shape);
    struct stat about {};
    // Of two who remove at once, the second must not remove a new channel.
    if (file.is_locked_by_another(detail::kOwnerLock) ||
        !file.try_lock(detail::kRemoverLock)) {
      throw Error(Cause::kInUse, name, "it is in use");
    }
    if (fstat(file.descriptor(), &about) != 0 ||
        (about.st_nlink > 0 && unlink(detail::path_of(name).c_str()) != 0)) {
      throw detail::system_error(name);
    }
  }

 private:
  // It gets its name only once it is whole, so nobody can open half of one.
  detail::File create(const std::string& name, const Shape& shape) const {
    if (const char* fault = detail::fault_of(shape)) {
      throw Error(Cause::kInvalid, name, fault);
    }
    detail::File file(open("/dev/shm", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
    if (file.descriptor() < 0) throw detail::system_error(name);
    const auto draft = "/proc/self/fd/" + std::to_string(file.descriptor());
    const detail::Preamble preamble{detail::kMagic, detail::kVersion, shape};
    // Reserved now: a full /dev/shm would otherwise be a crash later.
    int code = posix_fallocate(file.descriptor(), 0, detail::bytes_of(shape));
    if (code == 0 && (!file.try_lock(detail::kOwnerLock) ||
                      pwrite(file.descriptor(), &preamble, sizeof preamble, 0) < 0 ||
                      linkat(AT_FDCWD, draft.c_str(), AT_FDCWD, path_.c_str(),
                             AT_SYMLINK_FOLLOW) != 0)) {
      code = errno;
    }
    if (code == 0) return file;
    if (code != EEXIST) throw detail::system_error(name, code);
    Shape found;
    detail::open_owned(name, found);  // It throws if that is stale or foreign.
    throw Error(Cause::kInUse, name, "it is in use");
  }

  std::string path_;
  detail::File file_;
  pid_t owner_ = getpid();
};

}  // namespace ipc
