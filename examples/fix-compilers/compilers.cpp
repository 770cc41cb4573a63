#include "translating.h"

// An order from FIX to binary, and its fill from binary to FIX.
int main() try {
  for (int round = 0; round < 6; ++round) {
    time_translations<Rdtsc>("Translate");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
