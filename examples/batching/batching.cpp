#include <hotpath.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <string>

constexpr int kMessages = 1024;
constexpr int64_t kGapNs = 5000;  // A message arrives every 5 µs.

// Sends the messages `batch` at a time. Returns the time spent sending.
int64_t send_all(int device, int batch, hotpath::Latency& latency,
                 uint64_t& bytes) {
  std::array<int64_t, kMessages> arrived{};
  int64_t busy = 0;
  const int64_t start = hotpath::now();
  for (int i = 0; i < kMessages; ++i) {
    arrived[i] = start + i * kGapNs;
    while (hotpath::now() < arrived[i]) continue;
    if ((i + 1) % batch != 0) continue;  // It waits for the others.

    const int first = i + 1 - batch;
    const int64_t before = hotpath::now();
    bytes += write(device, &arrived[first], batch * sizeof(int64_t));
    const int64_t sent = hotpath::now();
    busy += sent - before;
    for (int k = first; k <= i; ++k) latency.record(sent - arrived[k]);
  }
  return busy;
}

void take_turn(const std::string& name, int batch, int device,
               hotpath::Latency& latency) {
  uint64_t bytes = 0;
  const int64_t busy = send_all(device, batch, latency, bytes);
  hotpath::time(name, double(busy) / kMessages);
  hotpath::checksum(name, bytes);
}

int main() {
  // It stands in for a network card, and throws the bytes away.
  const int device = open("/dev/null", O_WRONLY);
  if (device < 0) return 1;
  hotpath::Latency single("AtOnce");
  hotpath::Latency batched("Batched");
  for (int turn = 0; turn < 12; ++turn) {
    take_turn("AtOnce", 1, device, single);
    take_turn("Batched", 32, device, batched);
  }
  single.report();
  batched.report();
}
