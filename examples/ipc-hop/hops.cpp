#include "floor.h"
#include "one_to_one.h"

// What a sender does, apart so that it can be read.
void send_price(ipc::Publisher& publisher, uint64_t price) {
  std::memcpy(publisher.claim(sizeof price).data(), &price, sizeof price);
  publisher.commit();
}

// Two processes bounce a message. A hop is half of a round trip.
int main() try {
  for (int round = 0; round < 8; ++round) {
    time_hop<Pipe>("Pipe", 16, 400);
    time_hop<UnixSocket>("UnixSocket", 16, 400);
    time_floor<1>("CacheLineFloor", 10'000);
    time_floor<2>("TwoCacheLines", 10'000);
    time_hop<Spinning>("SharedMemory", 16, 10'000);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
