#include <hotpath_team.h>

#include <string>
#include <vector>

struct alignas(64) Level {  // One price in an order book.
  Level* next;
  long size;
};

constexpr int kLevels = 2048;  // 128 KiB, which fits in a core's own L2.

[[gnu::noinline]] long update(Level* level) {
  long total = 0;
  for (int i = 0; i < kLevels; ++i, level = level->next) {
    total += level->size ^= 1;
  }
  return total;
}

// The book is updated on one core, and then again, timed, on `second`.
void take_turn(const std::string& name, Level* book, int first, int second) {
  hotpath::pin(first);
  update(book);
  hotpath::pin(second);
  const int64_t start = hotpath::now();
  const long total = update(book);
  hotpath::time(name, hotpath::now() - start);
  hotpath::checksum(name, total);
}

int main() {
  std::vector<Level> book(kLevels);
  for (int i = 0; i < kLevels; ++i) {
    book[i] = {&book[(5 * i + 77) % kLevels], i};  // One tour of them all.
  }
  const std::vector<int>& cores = hotpath::cores();
  for (int turn = 0; turn < 100; ++turn) {
    take_turn("Stays", book.data(), cores.front(), cores.front());
    take_turn("Moves", book.data(), cores.front(), cores.back());
  }
}
