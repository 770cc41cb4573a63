// Fields, written into a fixed buffer, and made into a message.
#pragma once

#include <charconv>
#include <stdexcept>
#include <string>

#include "fix_framing.h"
#include "fix_tags.h"

namespace fix {

// So many digits, with zeros in front.
inline void write_digits(char* into, size_t width, uint64_t value) {
  for (; width > 0; value /= 10) into[--width] = static_cast<char>('0' + value % 10);
}

class Fields {
 public:
  // User-provided, so that `Fields()` does not clear the buffer.
  Fields() {}  // NOLINT(clang-analyzer-optin.cplusplus.UninitializedObject)

  Fields& text(Tag tag, std::string_view value) {
    if (size_ + value.size() + 8 > bytes_.size()) throw std::length_error("a message is too long to write");
    char* at = std::to_chars(&bytes_[size_], &bytes_[size_ + 5], +tag).ptr;
    *at++ = '=';
    at += value.copy(at, value.size());
    *at++ = kEnd;
    size_ = at - bytes_.data();
    return *this;
  }

  Fields& letter(Tag tag, char value) { return text(tag, {&value, 1}); }

  Fields& whole(Tag tag, int64_t value) {
    char digits[20];
    return text(tag, {digits, std::to_chars(digits, std::end(digits), value).ptr});
  }

  Fields& price(Tag tag, Price value) {
    char digits[32] = {'-'};
    const uint64_t size = value < 0 ? -static_cast<uint64_t>(value) : value;
    char* end = std::to_chars(digits + (value < 0), digits + 20, size / kOne).ptr;
    if (size % kOne != 0) {
      *end = '.';
      write_digits(end + 1, 8, size % kOne);
      for (end += 9; end[-1] == '0';) --end;
    }
    return text(tag, {digits, end});
  }

  Fields& time(Tag tag, Time value) {
    using namespace std::chrono;
    const year_month_day date = floor<days>(value);
    const hh_mm_ss clock(value - sys_days(date));
    char digits[] = "YYYYMMDD-HH:MM:SS.sss";
    write_digits(digits, 4, static_cast<int>(date.year()));
    write_digits(digits + 4, 2, static_cast<unsigned>(date.month()));
    write_digits(digits + 6, 2, static_cast<unsigned>(date.day()));
    write_digits(digits + 9, 2, clock.hours().count());
    write_digits(digits + 12, 2, clock.minutes().count());
    write_digits(digits + 15, 2, clock.seconds().count());
    write_digits(digits + 18, 3, clock.subseconds().count());
    return text(tag, digits);
  }

  std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, 512> bytes_;
  size_t size_ = 0;
};

// Puts the version and the length before the fields, and the checksum after.
inline void append_message(std::string& out, std::string_view header, std::string_view body) {
  const size_t start = out.size();
  char digits[20];
  char* end = std::to_chars(digits, std::end(digits), header.size() + body.size()).ptr;
  out.append("8=").append(kVersion).append("\0019=").append(digits, end - digits).append(1, kEnd);
  out.append(header).append(body);
  write_digits(digits, 3, checksum_of(std::string_view(out).substr(start)));
  out.append("10=").append(digits, 3).append(1, kEnd);
}

}  // namespace fix
