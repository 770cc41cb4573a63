// The `main` of a C++ challenge. It runs the challenge's `Trial` as the runner asks, and answers with lines of text.
// The runner compares those answers with the original's.
//
//   prepare SEED SIZE    makes an input
//   run                  runs the code on that input, and gives a digest of the answer
//   describe SEED SIZE   does both, and gives the input and the answer as text

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <string>

#include "hotpath_trial.h"

// Everything is inside `main`, so that no name here can clash with one in the learner's file.
int main() {  // NOLINT(bugprone-exception-escape): the runner reports what was thrown.
  const int channel = dup(STDIN_FILENO);
  if (channel < 0) std::terminate();
  std::FILE* requests = fdopen(channel, "r");
  close(STDIN_FILENO);
  if (requests == nullptr) std::terminate();
  const auto send_line = [channel](std::string line) {
    // The channel takes messages of a limited size, and the sandbox is stopped as soon as the last has arrived.
    constexpr std::size_t kMessageBytes = 8192;
    std::fflush(nullptr);
    line += '\n';
    for (std::size_t offset = 0; offset < line.size(); offset += kMessageBytes) {
      const std::size_t size = std::min(kMessageBytes, line.size() - offset);
      if (write(channel, &line[offset], size) < 0) std::terminate();
    }
  };

  std::unique_ptr<Trial> trial;
  send_line("ready");
  char request[64];
  while (std::fgets(request, sizeof request, requests) != nullptr) {
    // The first letter tells the three requests apart.
    const bool describes = request[0] == 'd';
    const bool prepares = describes || request[0] == 'p';
    const bool runs = describes || request[0] == 'r';
    if (prepares) {
      char* after_seed = nullptr;
      hotpath::Dice dice(std::strtoull(request + std::strcspn(request, " "), &after_seed, 10));
      const auto size = static_cast<int>(std::strtol(after_seed, nullptr, 10));
      trial.reset();  // The last input goes before the next is made.
      trial = std::make_unique<Trial>(dice, size);
      hotpath::Script input(true);
      if (describes) trial->describe(input);
      send_line(input.line());
    }
    if (runs && trial) {
      hotpath::Script answer(describes);
      trial->run(answer);
      send_line(answer.line());
    }
  }
  std::_Exit(0);
}
