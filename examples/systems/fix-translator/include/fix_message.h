// One pass over a message, to note where each value is. Nothing is copied.
#pragma once

#include "fix_framing.h"
#include "fix_tags.h"

namespace fix {

class Message {
 public:
  // The bytes are a whole frame's, and must outlive this.
  explicit Message(std::string_view bytes) : bytes_(bytes) {
    uint32_t data_tag = 0;
    size_t data_size = 0;
    // A frame's last byte is kEnd, which stops each of the inner loops.
    for (size_t at = 0; at < bytes.size(); ++at) {
      const size_t field = at;
      uint32_t tag = 0;
      for (unsigned digit; (digit = bytes[at] - '0') <= 9; ++at) {
        tag = tag * 10 + digit;
      }
      if (bytes[at] != '=' || tag == 0 || at - field > 9) [[unlikely]] {
        complain(Reason::kInvalidTag, 0);
        while (bytes[at] != kEnd) ++at;
        continue;
      }
      const size_t value = ++at;
      if (tag == data_tag) [[unlikely]] at = skip_data(tag, at, data_size);
      while (bytes[at] != kEnd) ++at;
      if (at == value) [[unlikely]] complain(Reason::kNoValue, tag);
      if (tag < kTagsKept) {
        Place& place = places_[tag];
        place.size = place.start == 0 ? at - value : kRepeated;
        place.start = value;
      }
      data_tag = data_after(tag);
      if (data_tag != 0) [[unlikely]] {
        data_size = whole_in(bytes.substr(value, at - value)).value_or(0);
      }
    }
  }

  bool has(Tag tag) const { return places_[tag].start != 0; }

  // These note a fault, and return nothing much, if the field is missing,
  // repeated or misspelt. Read them all, and then ask for the fault.
  std::string_view text(Tag tag) {
    const auto [start, size] = places_[tag];
    if (start != 0 && size != kRepeated) return {bytes_.data() + start, size};
    complain(start == 0 ? Reason::kMissing : Reason::kRepeated, tag);
    return {};
  }
  int64_t whole(Tag tag) { return checked(tag, whole_in(text(tag))); }
  Price price(Tag tag) { return checked(tag, price_in(text(tag))); }
  Time time(Tag tag) { return checked(tag, time_in(text(tag))); }
  char letter(Tag tag, std::string_view allowed) {
    const std::string_view value = text(tag);
    if (value.size() != 1) complain(Reason::kBadFormat, tag);
    const char first = value.empty() ? '\0' : value[0];
    if (std::ranges::count(allowed, first) == 0) complain(Reason::kOutOfRange, tag);
    return first;
  }
  bool flag(Tag tag) { return has(tag) && letter(tag, "YN") == 'Y'; }

  // The first that was noted.
  const std::optional<Fault>& fault() const { return fault_; }
  void complain(Reason reason, uint32_t tag) {
    if (!fault_) fault_ = {reason, tag};
  }

  std::string_view bytes() const { return bytes_; }

 private:
  struct Place {
    uint16_t start, size;
  };
  // A tag may come again in a repeating group, so that is a fault only if it is read.
  static constexpr uint16_t kRepeated = UINT16_MAX;

  template <typename Value>
  Value checked(Tag tag, std::optional<Value> value) {
    if (!value) complain(Reason::kBadFormat, tag);
    return value.value_or(Value{});
  }

  size_t skip_data(uint32_t tag, size_t at, size_t size) {
    if (at + size + 7 < bytes_.size() && bytes_[at + size] == kEnd) return at + size;
    complain(Reason::kBadFormat, tag);
    return at;
  }

  std::string_view bytes_;
  std::array<Place, kTagsKept> places_{};
  std::optional<Fault> fault_;
};

}  // namespace fix
