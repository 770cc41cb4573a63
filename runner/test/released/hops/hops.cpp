#include <hotpath.h>

int hop() { return HOP; }

int main() {
  for (const int factor : {2, 1}) {
    const char* name = factor == 2 ? "Slow" : "Quick";
    hotpath::Latency latency(name);
    for (int i = 0; i < 200; ++i) latency.record(factor * hop() + i % 3);
    latency.report();
    hotpath::time(name, factor * hop());
    hotpath::checksum(name, 7);
  }
}
