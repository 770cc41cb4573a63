#include <benchmark/benchmark.h>

#include <array>
#include <numeric>
#include <vector>

constexpr int kWindow = 10;

// Each returns the sum of the last ten prices, the latest included.
struct Copying {
  std::vector<int> window = std::vector<int>(kWindow);

  [[gnu::noinline]] int slide_copy(int price) {
    std::vector<int> next(window.begin() + 1, window.end());  // Allocates.
    next.push_back(price);                                    // And again.
    window = std::move(next);
    return std::accumulate(window.begin(), window.end(), 0);
  }
};

struct Fixed {
  std::array<int, kWindow> window{};
  int oldest = 0;

  [[gnu::noinline]] int slide_fixed(int price) {
    window[oldest] = price;  // The newest takes the place of the oldest.
    oldest = oldest + 1 == kWindow ? 0 : oldest + 1;
    return std::accumulate(window.begin(), window.end(), 0);
  }
};

template <typename Window>
long replay(Window& window, int (Window::*slide)(int)) {
  long total = 0;
  for (int tick = 0; tick < 1000; ++tick) total += (window.*slide)(tick % 97);
  return total;
}

template <typename Window>
void run(benchmark::State& state, int (Window::*slide)(int)) {
  Window window;
  replay(window, slide);  // So that every lap starts from a full window.
  long total = 0;
  for (auto _ : state) {
    total = replay(window, slide);
    benchmark::DoNotOptimize(total);
  }
  state.counters["checksum"] = total;
}

void Allocating(benchmark::State& state) { run(state, &Copying::slide_copy); }
BENCHMARK(Allocating);

void FixedBuffer(benchmark::State& state) { run(state, &Fixed::slide_fixed); }
BENCHMARK(FixedBuffer);

BENCHMARK_MAIN();
