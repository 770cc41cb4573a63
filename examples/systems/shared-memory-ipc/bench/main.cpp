// Solace's two tests, and the time for one hop, beside the peers. All take turns.
#include "floor.h"
#include "mesh.h"
#include "one_to_one.h"
#ifdef ROUDI
#include "iceoryx.h"
#endif

constexpr std::array<size_t, 4> kSizes = {16, 128, 1024, 16'384};

// Calls measure<Link>(name, how many times slower it roughly is).
void for_each_link(const auto& measure) {
  measure.template operator()<Spinning>("SharedMemory", 1);
  measure.template operator()<Blocking>("SharedMemoryBlocking", 10);
  measure.template operator()<Pipe>("Pipe", 10);
  measure.template operator()<UnixSocket>("UnixSocket", 10);
#ifdef ROUDI
  measure.template operator()<Iceoryx>("Iceoryx", 4);
#endif
}

void time_hops_and_streams() {
  for (const size_t size : kSizes) {
    if (size == 16) time_floor<2>("TwoCacheLines", 10'000);
    if (size == 16) time_floor<1>("CacheLineFloor", 10'000);
    for_each_link([&]<typename Link>(const std::string& name, uint64_t slower) {
      time_hop<Link>(name, size, std::max(kChecked, (size > 1024 ? 3000 : 10'000) / slower / slower));
    });
    for_each_link([&]<typename Link>(const std::string& name, uint64_t slower) {
      time_stream<Link>(name, size, std::min<uint64_t>(100'000'000 / size, 500'000) / slower);
    });
  }
}

void record_latencies() {
  for (const size_t size : kSizes) {
    for_each_link([&]<typename Link>(const std::string& name, uint64_t /*slower*/) {
      record_latency<Link>(name + ", " + std::to_string(size) + " B at 50k/s", size, 50e3, 2500);
    });
  }
  // The loads at which Solace measured.
  record_latency<Spinning>("SharedMemory, 16 B at 2.97M/s", 16, 2.97e6, 300'000);
  record_latency<Spinning>("SharedMemory, 128 B at 2.71M/s", 128, 2.71e6, 300'000);
  record_latency<Spinning>("SharedMemory, 1024 B at 2.40M/s", 1024, 2.40e6, 300'000);
}

int main() try {
  if (hotpath::cores().size() < 2) throw std::runtime_error("This needs two cores.");
#ifdef ROUDI
  const Roudi roudi;
#else
  std::puts("Iceoryx was left out: install iceoryx and libiceoryx-posh-dev.");
#endif
  for (int round = 0; round < 3; ++round) time_hops_and_streams();
  record_latencies();
  constexpr std::array<std::array<size_t, 2>, 6> kMeshes = {{{1, 1}, {2, 2}, {3, 3}, {6, 1}, {1, 6}, {6, 6}}};
  for (const auto& [publishers, subscribers] : kMeshes) {
    for (const size_t size : kSizes) time_mesh(publishers, subscribers, size);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
