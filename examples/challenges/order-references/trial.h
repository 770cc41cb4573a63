#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "hotpath_trial.h"

struct Trial {
  static constexpr std::string_view kSound = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  std::string text;

  Trial(hotpath::Dice& dice, int size) : text(std::size_t{8} * size, '0') {
    // Damage is common in a short input, so that the check meets it.
    const int rarity = size < 100 ? 3 : 1000;
    for (std::size_t at = 0; at < text.size(); at += 8) {
      char* reference = &text[at];
      std::uint64_t bits = dice.next();
      for (int place = 0; place < 8; ++place, bits /= 32) reference[place] = kSound[bits % 32];
      if (dice.one_in(rarity)) {
        const char stray = dice.one_in(2) ? "ILOU"[dice.between(0, 3)] : static_cast<char>(dice.next());
        reference[dice.between(0, 7)] = stray;
      }
    }
  }

  void describe(hotpath::Script& given) const { given.put("text", text); }

  void run(hotpath::Script& answer) const { answer.put("highest", highest_reference(text)); }
};
