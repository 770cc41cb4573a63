#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <string>

// Works one byte into a CRC-32, a bit at a time.
constexpr uint32_t eight_steps(uint32_t crc) {
  for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
  return crc;
}

consteval std::array<uint32_t, 256> make_table() {
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < 256; ++byte) table[byte] = eight_steps(byte);
  return table;
}
constexpr auto kTable = make_table();  // It is in the program's file.
static_assert(kTable[1] == 0x77073096);  // A test that the compiler runs.

[[gnu::noinline]] uint32_t crc_computed(const std::string& message) {
  uint32_t crc = ~0U;
  for (const uint8_t byte : message) crc = eight_steps(crc ^ byte);
  return ~crc;
}

[[gnu::noinline]] uint32_t crc_from_table(const std::string& message) {
  uint32_t crc = ~0U;
  for (const uint8_t byte : message) {
    crc = crc >> 8 ^ kTable[(crc ^ byte) & 255];
  }
  return ~crc;
}

void run(benchmark::State& state, uint32_t (*crc_of)(const std::string&)) {
  std::string message;
  while (message.size() < 200) message += "35=D|55=ACME|38=100|";
  uint32_t crc = 0;
  for (auto _ : state) {
    crc = crc_of(message);
    benchmark::DoNotOptimize(crc);
  }
  state.counters["checksum"] = crc;
}

void Computed(benchmark::State& state) { run(state, crc_computed); }
BENCHMARK(Computed);

void FromTable(benchmark::State& state) { run(state, crc_from_table); }
BENCHMARK(FromTable);

BENCHMARK_MAIN();
