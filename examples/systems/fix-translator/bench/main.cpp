// Parsing beside QuickFIX, and McGuinness's comparisons. All take turns.
#include "asio_loop.h"
#include "parsing.h"
#include "quickfix_peer.h"
#include "round_trips.h"
#include "translating.h"

int main() try {
  for (int round = 0; round < 5; ++round) {
#ifdef WITH_QUICKFIX
    time_parsing("QuickFix/parse", quickfix_parse);
#else
    std::puts("QuickFIX was left out. On Debian: apt-get install libquickfix-dev");
#endif
    time_parsing("InPlace/parse", parse_in_place);
    time_round_trips("Asio/unpinned", AsioLoop::translate, false);
    time_round_trips("ThinSockets/unpinned", translate, false);
    time_round_trips("Asio/pinned", AsioLoop::translate, true);
    time_round_trips("ThinSockets/pinned", translate, true);
    time_translations<Rdtsc>("Rdtsc/translate");
    time_translations<CpuidRdtscp>("CpuidRdtscp/translate");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
