#include <benchmark/benchmark.h>

#include <string>
#include <string_view>

// Each counts the fields of a message such as "35=D|55=ACME|".
// What is on the main branch.
[[gnu::noinline]] int on_main(std::string_view text) {
  int fields = 0;
  for (const char letter : text) fields += letter == '|';
  return fields;
}

// Change A: "Walk the message by index".
[[gnu::noinline]] int change_a(std::string_view text) {
  int fields = 0;
  for (size_t i = 0; i < text.size(); ++i) fields += text[i] == '|';
  return fields;
}

// Change B: "Share the helper that the logger uses".
[[gnu::noinline]] int separators_in(const std::string& text) {
  return on_main(text);
}

[[gnu::noinline]] int change_b(std::string_view text) {
  return separators_in(std::string(text));
}

void run(benchmark::State& state, int (*fields_in)(std::string_view)) {
  std::string_view text = "35=D|55=ACME|54=1|38=100|44=12.5|";
  int fields = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(text);
    fields = fields_in(text);
    benchmark::DoNotOptimize(fields);
  }
  state.counters["checksum"] = fields;
}

void Main(benchmark::State& state) { run(state, on_main); }
BENCHMARK(Main);

void ChangeA(benchmark::State& state) { run(state, change_a); }
BENCHMARK(ChangeA);

void ChangeB(benchmark::State& state) { run(state, change_b); }
BENCHMARK(ChangeB);

BENCHMARK_MAIN();
