#include <hotpath_team.h>
#include <immintrin.h>
#include <linux/futex.h>
#include <sys/syscall.h>

#include <atomic>
#include <string>

[[gnu::noinline]] void spin(const std::atomic<int>& turn, int mine) {
  while (turn.load() != mine) _mm_pause();
}

[[gnu::noinline]] void block(const std::atomic<int>& turn, int mine) {
  while (turn.load() != mine) {
    syscall(SYS_futex, &turn, FUTEX_WAIT_PRIVATE, mine - 1, nullptr);
  }
}

constexpr int kPasses = 20;

// Two threads pass a turn to and fro, and both are kept on one core.
void rally(const std::string& name, auto wait) {
  std::atomic<int> turn = 0;
  const int core = hotpath::cores()[0];
  const int64_t ns = hotpath::team_on({core, core}, [&](int member) {
    for (int mine = member; mine < kPasses; mine += 2) {
      wait(turn, mine);
      turn.store(mine + 1);
      syscall(SYS_futex, &turn, FUTEX_WAKE_PRIVATE, 1);
    }
  });
  hotpath::time(name, double(ns) / kPasses);
  hotpath::checksum(name, turn);
}

int main() {
  hotpath::designed_for_cores(1);
  for (int round = 0; round < 5; ++round) {
    rally("Block", block);
    rally("Spin", spin);
  }
}
