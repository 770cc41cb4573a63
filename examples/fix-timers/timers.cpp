#include "translating.h"

// The same work, between two kinds of reading of the same counter.
int main() try {
  for (int round = 0; round < 6; ++round) {
    time_translations<Rdtsc>("Rdtsc");
    time_translations<CpuidRdtscp>("CpuidRdtscp");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
