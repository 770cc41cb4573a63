// The exchange's own messages, modelled on the London Stock Exchange's MIT203.
// Every field has a fixed place, so there is nothing to parse.
#pragma once

#include <bit>
#include <cstddef>
#include <string>

#include "fix_stream.h"

namespace native {

static_assert(std::endian::native == std::endian::little);

#pragma pack(push, 1)
template <char kType, uint16_t kSize>
struct Header {
  uint8_t start = 2;
  uint16_t length = kSize - 3;
  char type = kType;
};

struct NewOrder {
  Header<'D', 125> header{};
  char client_id[20]{}, trader[11]{}, account[10]{};
  uint8_t clearing_account = 1;
  int32_t instrument = 0;
  char unused_50[2]{};
  uint8_t type = 2;           // 1 market, 2 limit.
  uint8_t time_in_force = 0;  // 0 day, 3 immediate or cancel, 4 fill or kill.
  uint32_t expiry = 0;
  uint8_t side = 0;  // 1 buy, 2 sell.
  int32_t quantity = 0, display_quantity = 0;
  int64_t price = 0;  // With eight decimals.
  uint8_t capacity = 2;
  char unused_76[3]{};
  int64_t stop_price = 0;
  char unused_87[38]{};
};

struct Report {
  Header<'8', 155> header{};
  uint8_t partition = 1;
  int32_t sequence = 0;
  char execution_id[12]{}, client_id[20]{}, order_id[12]{};
  char type = '0';  // 0 new, 4 cancelled, 8 rejected, F trade.
  char unused_54[12]{};
  uint8_t status = 0;  // 0 new, 1 part filled, 2 filled, 4 cancelled, 8 rejected.
  int32_t reject_code = 0;
  int64_t price = 0;
  int32_t quantity = 0, leaves = 0;
  char unused_87[5]{};
  int32_t instrument = 0;
  char unused_96[2]{};
  uint8_t side = 0;
  char unused_99[28]{};
  uint32_t seconds = 0, microseconds = 0;
  char unused_135[20]{};
};
#pragma pack(pop)

static_assert(sizeof(NewOrder) == 125 && sizeof(Report) == 155);

// Here these are a header alone.
using Heartbeat = Header<'0', 4>;
using Reject = Header<'3', 4>;
using Logout = Header<'5', 4>;
using Logon = Header<'A', 4>;
using LogonReply = Header<'B', 4>;

// Any byte may be a 2, so after a garbled message there is no finding the next.
inline fix::Frame frame(std::string_view bytes) {
  const fix::Frame garbled{fix::Frame::kGarbled, bytes.size()};
  if (bytes[0] != 2) return garbled;
  if (bytes.size() < 3) return {fix::Frame::kPartial};
  const size_t size = 3 + static_cast<uint8_t>(bytes[1]) + 256 * static_cast<uint8_t>(bytes[2]);
  if (size < 4 || size > fix::kLongestMessage) return garbled;
  return {size <= bytes.size() ? fix::Frame::kWhole : fix::Frame::kPartial, size};
}

template <typename Message>
std::string_view bytes_of(const Message& message) {
  return {reinterpret_cast<const char*>(&message), sizeof message};
}

// Returns whether the bytes are one of those, which is then in `message`.
template <typename Message>
bool decode(std::string_view bytes, Message& message) {
  if (bytes.size() != sizeof message || !bytes.starts_with(bytes_of(message.header))) return false;
  bytes.copy(reinterpret_cast<char*>(&message), sizeof message);
  return true;
}

template <size_t kSize>
std::string_view text_in(const char (&field)[kSize]) {
  return {field, std::find(field, field + kSize, '\0')};
}

}  // namespace native
