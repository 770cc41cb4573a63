#include <cstdint>
#include <cstring>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  std::vector<std::uint8_t> bytes;

  Trial(hotpath::Dice& dice, int size) : bytes(size + sizeof(std::uint64_t)) {
    for (int at = 0; at < size; at += sizeof(std::uint64_t)) {
      const std::uint64_t eight = dice.next();
      std::memcpy(&bytes[at], &eight, sizeof eight);
    }
    bytes.resize(size);
  }

  void describe(hotpath::Script& given) const { given.put("bytes", bytes); }

  void run(hotpath::Script& answer) const { answer.put("fingerprint", fingerprint(bytes)); }
};
