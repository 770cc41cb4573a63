#include "venue.h"

using fix::kBuy, fix::kOne;

// The client, the translator and the exchange talk over loopback TCP.
int main() try {
  const Venue venue;
  Client client(Socket::connect(venue.port()), print_fix);

  std::puts("\nAn order that is filled in two lots");
  client.place({"first", "AAA", kBuy, 7500, 101 * kOne + kOne / 4});

  std::puts("\nOne that the risk check stops");
  client.place({"second", "AAA", kBuy, 750'000, 101 * kOne});

  std::puts("\nLogging out");
  client.log_out();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
