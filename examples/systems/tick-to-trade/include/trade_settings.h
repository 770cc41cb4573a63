// What can be switched, and what is passed from stage to stage.
#pragma once

#include <hotpath_team.h>

namespace trade {

struct Techniques {
  bool disruptor = true;      // Or a queue behind a mutex.
  bool no_allocation = true;  // Or a new vector for each window and order.
  bool warming = true;        // A tick with no order sends a dummy.
  bool spinning = true;       // Or a thread with nothing to do sleeps.
  bool pinning = true;        // Or the kernel places the threads.
};

// The core of each. With only two, the feed takes turns with the strategy.
struct Seats {
  int strategy = hotpath::cores().back();
  int gateway = hotpath::cores().front();
  int feed = hotpath::cores().size() > 2 ? hotpath::cores()[1] : strategy;
};

struct Market {
  size_t ticks = 2000;
  int64_t gap_ns = 50'000;
  uint64_t seed = 1;
  Seats seats{};
};

struct Tick {
  int64_t published;
  double a, b;
};

struct alignas(64) Decision {
  Tick tick;
  int64_t received, decided;
  int32_t shares;  // Of A to buy, and of B to sell. A dummy has 0.
};

}  // namespace trade
