#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "hotpath_trial.h"

struct Trial {
  static constexpr std::size_t kMostShown = 1000;
  std::vector<std::string> texts;
  std::vector<std::string_view> messages;
  std::string contents;
  int file = open("/tmp", O_TMPFILE | O_RDWR, 0600);

  Trial(hotpath::Dice& dice, int size) : texts(size) {
    if (file < 0) std::abort();
    std::size_t bytes = 0;
    for (std::string& text : texts) {
      text.append("NEW order=").append(std::to_string(dice.between(1, 999'999'999)));
      text.append(dice.one_in(2) ? " side=BUY" : " side=SELL");
      text.append(" shares=").append(std::to_string(dice.between(1, 999)));
      text.append(" price=").append(std::to_string(dice.between(1, 9999)));
      text.append(" type=LIMIT expires=CLOSE");
      bytes += text.size() + 1;
    }
    messages.assign(texts.begin(), texts.end());
    contents.resize(bytes + kMostShown);
  }

  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() { close(file); }

  void describe(hotpath::Script& given) const { given.put("messages", messages); }

  void run(hotpath::Script& answer) {
    journal(file, messages);
    const std::size_t bytes = std::max<ssize_t>(0, pread(file, contents.data(), contents.size(), 0));
    answer.put("bytes in the file", bytes);
    answer.put("its start", std::string_view(contents).substr(0, std::min(bytes, kMostShown)));
    if (bytes > kMostShown) answer.put("a checksum of it all", checksum(bytes));
  }

  // Eight bytes at a time, since it is timed with the answer.
  [[nodiscard]] std::uint64_t checksum(std::size_t bytes) const {
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < bytes && at + sizeof sum <= contents.size(); at += sizeof sum) {
      std::uint64_t word = 0;
      std::memcpy(&word, &contents[at], sizeof word);
      word = (word ^ at) * 0xbf58476d1ce4e5b9;
      sum += word ^ (word >> 32);
    }
    return sum;
  }
};
