// Sends the same packets through every step, and shows that the same come out.
#include <charconv>
#include <cstdio>
#include <optional>
#include <string_view>

#include "traffic.h"

constexpr size_t kMostFlows = 5'000'000;
constexpr size_t kMostPackets = 1'000'000'000;

std::optional<size_t> count_in(std::string_view text, size_t most) {
  size_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error == std::errc() && end == text.end() && count <= most) return count;
  return std::nullopt;
}

int main(int argc, char** argv) {
  const bool asked = argc >= 2 && argc <= 4 && argv[1] == std::string("run");
  const auto flows = count_in(argc > 2 ? argv[2] : "1000", kMostFlows);
  const auto count = count_in(argc > 3 ? argv[3] : "100000", kMostPackets);
  if (!asked || !flows || !count) {
    std::fprintf(stderr,
                 "Usage: run [FLOWS [PACKETS]]\n"
                 "Give whole numbers: at most %zu flows, and %zu packets.\n",
                 kMostFlows, kMostPackets);
    return 2;
  }
  std::optional<packets::Outcome> first;
  bool alike = true;
  for (const auto& step : packets::ladder(packets::make_flows(*flows))) {
    const auto outcome = outcome_of(step, {*flows, 1}, *count);
    std::printf("%-24s %lu of %zu rewritten, checksum %016lx\n",
                step.label.c_str(), outcome.hits, *count, outcome.checksum);
    if (!first) first = outcome;
    alike = alike && outcome == *first;
  }
  return alike ? 0 : 1;
}
