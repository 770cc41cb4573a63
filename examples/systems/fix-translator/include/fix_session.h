// FIX 4.4's session rules, for either end of one connection. It is given bytes
// and the time, and leaves bytes in its outbox: it knows of no socket or clock.
#pragma once

#include <utility>

#include "fix_message.h"
#include "fix_outbox.h"

namespace fix {

inline constexpr size_t kLongestId = 64;

class Session {
 public:
  // With no name for the other end, it takes whichever logs on.
  Session(std::string own, std::string other, Time now) : out(std::move(own), std::move(other)), now_(now), heard_(now) {}

  // For the end that begins. Its numbers start from 1 with each connection, so
  // it asks the other end, which may remember the last one, to do the same.
  void log_on(std::chrono::seconds heartbeat) {
    heartbeat_ = heartbeat;
    initiated_ = true;
    send('A', Fields().whole(kEncryptMethod, 0).whole(kHeartBtInt, heartbeat.count()).letter(kResetSeqNumFlag, 'Y'));
  }

  void log_out() {
    send('5', Fields());
    state_ = State::kLeaving;
    heard_ = now_;
  }

  // Calls `application(message)` for each that is not about the session, once
  // and in order. If that leaves a fault in the message, it is rejected.
  void receive(std::string_view bytes, Time now, auto&& application) {
    now_ = now;
    stream_.feed(bytes, frame, [&](Frame::Kind kind, std::string_view one) {
      if (closed()) return;
      // A garbled message takes no number, so the next one shows the gap.
      if (kind == Frame::kGarbled) return state_ == State::kNew ? close() : void();
      Message message(one);
      const std::string_view type = message.text(kMsgType);
      if (!admit(message, type)) return;
      if (!message.fault()) is_administrative(type) ? administer(message, type[0]) : application(message);
      if (message.fault()) reject(message);
    });
  }

  // To be called a few times a second.
  void tick(Time now) {
    using namespace std::chrono_literals;
    now_ = now;
    if (state_ != State::kActive) return now - heard_ >= 10s ? close() : void();
    if (heartbeat_ == 0s) return;
    const auto patience = heartbeat_ + heartbeat_ / 5;
    if (now - heard_ >= 2 * patience && asked_) return abandon("No answer to a test request");
    if (now - heard_ >= patience && !std::exchange(asked_, true)) send('1', Fields().time(kTestReqID, now));
    if (now - out.last_sent >= heartbeat_) send('0', Fields());
  }

  void send(char type, const Fields& body) { out.send(type, body, now_); }

  // Says why, and ends without waiting for an answer.
  void abandon(std::string_view why) {
    if (!closed() && !out.target.empty()) send('5', Fields().text(kText, why));
    close();
  }

  bool active() const { return state_ == State::kActive; }
  bool closed() const { return state_ == State::kClosed; }
  // Whether the other end has rejected any message.
  bool rejected() const { return rejected_; }

  Outbox out;

 private:
  enum class State : uint8_t { kNew, kActive, kLeaving, kClosed };

  void close() { state_ = State::kClosed; }

  // Checks the header, and returns whether this is the message that is due.
  bool admit(Message& message, std::string_view type) {
    heard_ = now_;
    asked_ = false;
    if (state_ == State::kNew && !recognise(message, type)) return false;
    if (asks_for_new_numbers(message, type)) {
      // Whatever number this logon has, it counts as the first of the new ones.
      if (accept_logon(message)) expected_ = 2;
      awaited_ = 0;
      return false;
    }
    if (state_ == State::kNew && !accept_logon(message)) return false;
    const int64_t number = message.whole(kMsgSeqNum);
    const bool resets = type == "4" && !message.flag(kGapFillFlag);
    const bool again = message.flag(kPossDupFlag);
    if (message.text(kBeginString) != kVersion) abandon("BeginString must be FIX.4.4");
    if (number == 0 && !resets) abandon("MsgSeqNum is missing");
    if (number < expected_ && !again && !resets) abandon("MsgSeqNum is too low");
    // A SequenceReset is marked as a duplicate, but has no original whose time it could give.
    if (closed() || !is_ours_and_fresh(message, again && type != "4")) return false;
    if (resets) return true;
    if (number < expected_ && message.fault()) reject(message);
    if (number > expected_) {
      // These cannot wait for the gap to be filled, or both ends might.
      if ((type == "2" || type == "5") && !message.fault()) administer(message, type[0]);
      if (expected_ > awaited_ && !closed()) send('2', Fields().whole(kBeginSeqNo, expected_).whole(kEndSeqNo, 0));
      awaited_ = std::max(awaited_, number);
    }
    if (number != expected_) return false;
    ++expected_;
    return true;
  }

  // A logon may ask for both ends to count from 1 again, even in the middle of
  // a session. A duplicate of one may not: the duplicates of the orders that
  // followed it would then look new.
  bool asks_for_new_numbers(Message& message, std::string_view type) const {
    if (type != "A" || !message.flag(kResetSeqNumFlag)) return false;
    return state_ == State::kNew || (active() && !message.flag(kPossDupFlag));
  }

  // Times sort as their text does. Only the digits that both have are compared.
  static bool is_before_its_original(Message& message) {
    const std::string_view sent = message.text(kSendingTime);
    const std::string_view original = message.text(kOrigSendingTime);
    return sent.substr(0, original.size()) < original.substr(0, sent.size());
  }

  bool is_ours_and_fresh(Message& message, bool has_original) {
    const std::string_view sender = message.text(kSenderCompID), target = message.text(kTargetCompID);
    const Time sent = message.time(kSendingTime);
    if (has_original) message.time(kOrigSendingTime);  // For its fault, if it has one.
    if (message.fault()) return true;  // It is rejected for that instead.
    if (sender != out.target || target != out.sender) {
      message.complain(Reason::kWrongCompID, sender != out.target ? kSenderCompID : kTargetCompID);
    } else if (std::chrono::abs(sent - now_) > std::chrono::minutes(2)) {
      message.complain(Reason::kWrongTime, kSendingTime);
    } else if (has_original && is_before_its_original(message)) {
      message.complain(Reason::kWrongTime, kOrigSendingTime);
    } else {
      return true;
    }
    reject(message);
    abandon("The CompID or the SendingTime is wrong");
    return false;
  }

  // A stranger, or one who does not begin by logging on, is told nothing.
  bool recognise(Message& message, std::string_view type) {
    const std::string_view sender = message.text(kSenderCompID);
    const bool known = out.target.empty() ? !sender.empty() && sender.size() <= kLongestId : sender == out.target;
    if (type != "A" || !known || message.text(kTargetCompID) != out.sender) {
      close();
      return false;
    }
    out.target = sender;
    return true;
  }

  // Checks a logon, and answers it unless it is itself the answer to ours.
  bool accept_logon(Message& message) {
    const int64_t seconds = message.whole(kHeartBtInt);
    const bool plain = message.whole(kEncryptMethod) == 0, resets = message.flag(kResetSeqNumFlag);
    if (message.text(kBeginString) != kVersion) abandon("BeginString must be FIX.4.4");
    if (message.whole(kMsgSeqNum) == 0) abandon("MsgSeqNum is missing");
    if (closed() || !is_ours_and_fresh(message, false)) return false;
    if (message.fault() || !plain || seconds > 3600) abandon("Logon needs EncryptMethod 0, and HeartBtInt up to 3600");
    if (closed()) return false;
    const bool answers_ours = initiated_ && state_ == State::kNew;
    state_ = State::kActive;
    if (answers_ours) return true;
    if (resets) out.number_from_one();
    heartbeat_ = std::chrono::seconds(seconds);
    Fields reply;
    reply.whole(kEncryptMethod, 0).whole(kHeartBtInt, seconds);
    send('A', resets ? reply.letter(kResetSeqNumFlag, 'Y') : reply);
    return true;
  }

  void administer(Message& message, char type) {
    if (type == '1') {
      const std::string_view id = message.text(kTestReqID);
      if (id.size() > kLongestId) message.complain(Reason::kOutOfRange, kTestReqID);
      if (!message.fault()) send('0', Fields().text(kTestReqID, id));
    } else if (type == '2') {
      const int64_t first = message.whole(kBeginSeqNo), last = message.whole(kEndSeqNo);
      if (first == 0 || (last != 0 && last < first)) message.complain(Reason::kOutOfRange, kBeginSeqNo);
      if (!message.fault()) out.resend(first, last, now_);
    } else if (type == '3') {
      rejected_ = true;
    } else if (type == '4') {
      const int64_t next = message.whole(kNewSeqNo);
      if (next < expected_) message.complain(Reason::kOutOfRange, kNewSeqNo);
      if (!message.fault()) expected_ = next;
    } else if (type == '5') {
      if (state_ != State::kLeaving) send('5', Fields());
      close();
    } else if (type == 'A' && message.whole(kMsgSeqNum) != 1) {
      abandon("This session is already logged on");
    }
  }

  void reject(Message& message) {
    const auto [reason, tag] = message.fault().value_or(Fault{});
    const std::string_view type = message.text(kMsgType);
    Fields body;
    body.whole(kRefSeqNum, message.whole(kMsgSeqNum));
    if (tag != 0) body.whole(kRefTagID, tag);
    if (!type.empty() && type.size() <= kLongestId) body.text(kRefMsgType, type);
    send('3', body.whole(kSessionRejectReason, static_cast<int>(reason)));
  }

  Stream stream_;
  State state_ = State::kNew;
  Time now_, heard_;
  std::chrono::milliseconds heartbeat_{};
  int64_t expected_ = 1;
  int64_t awaited_ = 0;  // The highest number that has been asked for again.
  bool initiated_ = false, asked_ = false, rejected_ = false;
};

}  // namespace fix
