// TCP carries bytes, not messages: a read may end anywhere.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace fix {

inline constexpr size_t kLongestMessage = 4096;

// What the bytes at the front of a stream are.
struct Frame {
  enum Kind : uint8_t { kPartial, kWhole, kGarbled } kind;
  size_t size = 0;  // Of the message, or of what to throw away.
};

class Stream {
 public:
  // Calls `take(kind, bytes)` for all that `frame(bytes)` can settle, which it
  // must do by the longest message. Only a message that is cut in two is copied.
  void feed(std::string_view bytes, auto frame, auto take) {
    const auto drain = [&](std::string_view rest) {
      while (!rest.empty()) {
        const Frame next = frame(rest);
        if (next.kind == Frame::kPartial) break;
        take(next.kind, rest.substr(0, next.size));
        rest.remove_prefix(next.size);
      }
      if (!rest.empty()) std::memmove(kept_.data(), rest.data(), rest.size());
      size_ = rest.size();
    };
    while (size_ > 0 && !bytes.empty()) {
      const size_t more = bytes.copy(&kept_[size_], kept_.size() - size_);
      bytes.remove_prefix(more);
      drain({kept_.data(), size_ + more});
    }
    if (size_ == 0) drain(bytes);
  }

 private:
  std::array<char, 2 * kLongestMessage> kept_{};
  size_t size_ = 0;
};

}  // namespace fix
