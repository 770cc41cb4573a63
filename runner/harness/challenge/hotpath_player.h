// Plays a challenge's `Trial` for the referee, which holds the clock and the right answers. Each answer is a line.
//
//   deal SEED SIZE   makes an input
//   play             runs it, and gives a digest of the answer
//   tell SEED SIZE   does both, and gives the input and the answer in words

#include <unistd.h>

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
  std::FILE* answers = fdopen(channel, "w");
  close(STDIN_FILENO);
  if (requests == nullptr || answers == nullptr) std::terminate();
  const auto say = [answers](const std::string& line) {
    std::fprintf(answers, "%s\n", line.c_str());
    std::fflush(nullptr);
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
