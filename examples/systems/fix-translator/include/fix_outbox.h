// What a session sends: numbered, addressed, and kept for a while to be sent again.
#pragma once

#include <vector>

#include "fix_writer.h"

namespace fix {

inline bool is_administrative(std::string_view type) {
  return type.size() == 1 && ((type[0] >= '0' && type[0] <= '5') || type[0] == 'A');
}

class Outbox {
 public:
  static constexpr int64_t kKept = 1024;

  Outbox(std::string sender, std::string target) : sender(std::move(sender)), target(std::move(target)) {}

  void send(char type, const Fields& body, Time now) {
    Sent& sent = sent_[next_ % kKept];
    sent.type = type;
    sent.time = now;
    sent.size = body.bytes().copy(sent.body.data(), sent.body.size());
    append_message(bytes, header(type, next_++, now).bytes(), body.bytes());
    last_sent = now;
  }

  // What was sent under the old numbers can no longer be asked for.
  void number_from_one() { next_ = 1; }

  // A last of 0 means all since. One gap fill stands for each run of
  // messages that are no longer kept, or were only about the session.
  void resend(int64_t first, int64_t last, Time now) {
    const int64_t end = last == 0 ? next_ : std::min(last + 1, next_);
    int64_t gap = first;
    const auto again = [&](char type, int64_t number, Time original, std::string_view body) {
      Fields fields = header(type, number, now);
      append_message(bytes, fields.letter(kPossDupFlag, 'Y').time(kOrigSendingTime, original).bytes(), body);
      last_sent = now;
    };
    const auto fill_to = [&](int64_t number) {
      if (gap < number) again('4', gap, now, Fields().letter(kGapFillFlag, 'Y').whole(kNewSeqNo, number).bytes());
    };
    for (int64_t number = std::max(first, next_ - kKept); number < end; ++number) {
      const Sent& sent = sent_[number % kKept];
      if (sent.type != '3' && is_administrative({&sent.type, 1})) continue;
      fill_to(number);
      again(sent.type, number, sent.time, {sent.body.data(), sent.size});
      gap = number + 1;
    }
    fill_to(end);
  }

  std::string sender, target;
  std::string bytes;  // Whoever writes them to the socket clears them.
  Time last_sent;

 private:
  struct Sent {
    char type;
    Time time;
    size_t size;
    std::array<char, sizeof(Fields)> body;
  };

  Fields header(char type, int64_t number, Time now) const {
    Fields fields;
    fields.letter(kMsgType, type).whole(kMsgSeqNum, number).text(kSenderCompID, sender);
    fields.time(kSendingTime, now).text(kTargetCompID, target);
    return fields;
  }

  std::vector<Sent> sent_{kKept};
  int64_t next_ = 1;
};

}  // namespace fix
