// The part of FIX 4.4's dictionary that is used here.
#pragma once

#include <cstdint>

namespace fix {

enum Tag : uint16_t {
  kAvgPx = 6, kBeginSeqNo = 7, kBeginString = 8, kClOrdID = 11, kCumQty = 14,
  kEndSeqNo = 16, kExecID = 17, kLastPx = 31, kLastQty = 32, kMsgSeqNum = 34,
  kMsgType = 35, kNewSeqNo = 36, kOrderID = 37, kOrderQty = 38, kOrdStatus = 39,
  kOrdType = 40, kPossDupFlag = 43, kPrice = 44, kRefSeqNum = 45,
  kSenderCompID = 49, kSendingTime = 52, kSide = 54, kSymbol = 55,
  kTargetCompID = 56, kText = 58, kTimeInForce = 59, kTransactTime = 60,
  kPossResend = 97, kEncryptMethod = 98, kHeartBtInt = 108,
  kTestReqID = 112, kOrigSendingTime = 122, kGapFillFlag = 123,
  kResetSeqNumFlag = 141, kExecType = 150, kLeavesQty = 151, kRefTagID = 371,
  kRefMsgType = 372, kSessionRejectReason = 373, kBusinessRejectReason = 380,
};
inline constexpr uint32_t kTagsKept = 384;

// The tag whose value has this one's length, and so may hold any byte. Or 0.
constexpr uint32_t data_after(uint32_t tag) {
  if (tag == 93) return 89;
  const bool encoded = (tag >= 348 && tag <= 364 && tag % 2 == 0) ||
                       tag == 445 || tag == 618 || tag == 621;
  return tag == 90 || tag == 95 || tag == 212 || encoded ? tag + 1 : 0;
}

// Why a message is rejected, in the numbers of SessionRejectReason.
enum class Reason : uint8_t {
  kInvalidTag = 0, kMissing = 1, kNoValue = 4, kOutOfRange = 5, kBadFormat = 6,
  kWrongCompID = 9, kWrongTime = 10, kInvalidType = 11, kRepeated = 13,
};

struct Fault {
  Reason reason;
  uint32_t tag;
};

}  // namespace fix
