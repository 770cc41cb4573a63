#include <hotpath_team.h>

#include <atomic>
#include <filesystem>
#include <iostream>
#include <map>
#include <string>

#include "machine.h"

constexpr int kPasses = 20'000;

// Two threads pass one cache line to and fro.
void rally(const std::string& name, int here, int there) {
  alignas(64) std::atomic<int> turn = 0;
  const int64_t ns = hotpath::team_on({here, there}, [&](int member) {
    for (int mine = member; mine < kPasses; mine += 2) {
      while (turn.load(std::memory_order_acquire) != mine) continue;
      turn.store(mine + 1, std::memory_order_release);
    }
  });
  hotpath::time(name, double(ns) / kPasses);
  hotpath::checksum(name, turn);
}

int main() {
  const Place home(hotpath::cores().front());
  std::map<std::string, int> partners;  // One CPU at each distance from it.
  for (const int cpu : hotpath::cores()) {
    const Place place(cpu);
    std::cout << "CPU " << cpu << ": NUMA node " << place.node
              << ", core shared by " << place.siblings << ", L3 shared by "
              << place.l3 << '\n';
    if (cpu != home.cpu) partners.emplace(distance(home, place), cpu);
  }
  std::cout << "Isolated CPUs: " << first_line(kCpus + "isolated")
            << "\nCPUs without a timer tick: "
            << first_line(kCpus + "nohz_full") << "\n\n";

  for (const auto& [name, what] :
       {std::pair{"HyperThread", "second hyper-thread on this core"},
        std::pair{"SameL3", "other core on this L3"},
        std::pair{"OtherL3", "core on another L3 of this node"},
        std::pair{"OtherNode", "second NUMA node"}}) {
    if (partners.contains(name)) {
      std::cout << name << ": CPUs " << home.cpu << " and " << partners[name];
    } else {
      std::cout << name << ": not measured, as this job has no " << what;
    }
    std::cout << ".\n";
  }
  for (int turn = 0; turn < 10; ++turn) {
    for (const auto& [name, cpu] : partners) rally(name, home.cpu, cpu);
  }
}
