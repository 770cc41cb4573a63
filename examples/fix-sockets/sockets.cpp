#include "asio_loop.h"
#include "round_trips.h"

// An order goes from the client to the translator to the exchange, and its
// fill comes back the same way.
int main() try {
  constexpr bool kPinned = true;
  for (int round = 0; round < 4; ++round) {
    time_round_trips("Asio", AsioLoop::translate, !kPinned);
    time_round_trips("ThinSockets", translate, !kPinned);
    time_round_trips("ThinSocketsPinned", translate, kPinned);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
