// Plays a challenge's `Trial` for the referee, which has the right answers. Each answer is a line.
//
//   deal SEED SIZE   makes an input
//   play             runs it, and gives a digest of the answer
//   tell SEED SIZE   does both, and gives the input and the answer in words

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <string>

#include "hotpath_trial.h"

int main() {  // NOLINT(bugprone-exception-escape): the runner reports what was thrown.
  const int channel = dup(STDIN_FILENO);
  if (channel < 0) std::terminate();
  std::FILE* requests = fdopen(channel, "r");
  close(STDIN_FILENO);
  if (requests == nullptr) std::terminate();
  const auto say = [channel](std::string line) {
    // The channel takes messages of a limited size, and the sandbox is stopped as soon as the last has arrived.
    constexpr std::size_t kMessageBytes = 8192;
    std::fflush(nullptr);
    line += '\n';
    for (std::size_t at = 0; at < line.size(); at += kMessageBytes) {
      if (write(channel, &line[at], std::min(kMessageBytes, line.size() - at)) < 0) std::terminate();
    }
  };

  std::unique_ptr<Trial> trial;
  say("ready");
  for (char request[64]; std::fgets(request, sizeof request, requests) != nullptr;) {
    const bool telling = request[0] == 't';
    if (request[0] != 'p') {
      char* rest = nullptr;
      hotpath::Dice dice(std::strtoull(request + 5, &rest, 10));
      trial.reset();
      trial = std::make_unique<Trial>(dice, static_cast<int>(std::strtol(rest, nullptr, 10)));
      hotpath::Script given(true);
      if (telling) trial->describe(given);
      say(given.line());
    }
    if (request[0] != 'd' && trial) {
      hotpath::Script answer(telling);
      trial->run(answer);
      say(answer.line());
    }
  }
  std::_Exit(0);
}
