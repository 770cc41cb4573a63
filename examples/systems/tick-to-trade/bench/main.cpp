#include "settings.h"

int main() try {
  if (hotpath::cores().size() < 2) throw std::runtime_error("This needs two cores.");
  compare(kOneOffAtATime, 4, 5, {.ticks = 4000});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
