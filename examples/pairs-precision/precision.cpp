#include <hotpath.h>

#include "signal_ladder.h"

// A z-score does not change when a constant is added to every value. So any
// change in the signal is the arithmetic's own mistake.
template <typename Window>
void count_mistakes(const char* name) {
  const hotpath::Plot plot{"Mistakes", "Zeros in the constant",
                           "Days with the wrong position (%)"};
  const std::vector<double> days = spreads();
  for (int zeros = 0; zeros <= 9; ++zeros) {
    Ladder<10>::FixedBuffer plain;
    Window shifted;
    pairs::Signal right, given;
    int wrong = 0;
    for (size_t day = 0; day < days.size(); ++day) {
      const double z = plain.add(days[day]);
      const double own = shifted.add(days[day] + std::pow(10, zeros));
      if (day < 2) continue;
      right.update(z);
      given.update(own);
      wrong += given.position != right.position;
    }
    plot.add(name, zeros, 100.0 * wrong / days.size());
  }
}

int main() try {
  count_mistakes<Ladder<10>::Combined>("Combined");
  count_mistakes<Ladder<10>::Rolling>("Rolling");
} catch (const std::exception&) {
  return 1;
}
