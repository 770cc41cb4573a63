#include "one_to_one.h"

int main() try {
  // The name, the bytes, messages a second, and how many.
  record_latency<Spinning>("Spinning16", 16, 50e3, 5000);
  record_latency<Blocking>("Blocking16", 16, 50e3, 5000);

  // The sizes and loads at which Solace measured.
  record_latency<Spinning>("Loaded16", 16, 2.97e6, 200'000);
  record_latency<Spinning>("Loaded128", 128, 2.71e6, 200'000);
  record_latency<Spinning>("Loaded1024", 1024, 2.40e6, 200'000);

  // As fast as they will go.
  for (const size_t size : {16, 128, 1024, 16'384}) {
    const uint64_t count = std::min<uint64_t>(100'000'000 / size, 200'000);
    for (int round = 0; round < 2; ++round) {
      time_stream<Pipe>("Pipe", size, count / 10);
      time_stream<Spinning>("SharedMemory", size, count);
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
