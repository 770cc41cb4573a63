#include <hotpath.h>

#include <array>
#include <vector>

struct Order {
  long id;
  std::array<long, 7> fields;
};

constexpr int kSessions = 100;
constexpr int kOrders = 2000;

// Times every single append of one session.
void session(std::vector<Order>& log, hotpath::Latency& latency) {
  for (long id = 0; id < kOrders; ++id) {
    const auto start = hotpath::now();
    log.push_back({id, {}});  // When full, this moves the whole log.
    latency.record(hotpath::now() - start);
  }
}

unsigned long total(const std::vector<Order>& log) {
  unsigned long sum = 0;
  for (const Order& order : log) sum += order.id;
  return sum;
}

int main() {
  hotpath::Latency growing("Growing");
  hotpath::Latency reusing("Reused");
  std::vector<Order> reused(kOrders);  // Its pages are touched now.

  for (int turn = 0; turn < kSessions; ++turn) {
    std::vector<Order> fresh;
    auto start = hotpath::now();
    session(fresh, growing);
    hotpath::time("Growing", double(hotpath::now() - start) / kOrders);
    hotpath::checksum("Growing", total(fresh));

    reused.clear();  // This keeps the memory.
    start = hotpath::now();
    session(reused, reusing);
    hotpath::time("Reused", double(hotpath::now() - start) / kOrders);
    hotpath::checksum("Reused", total(reused));
  }
  growing.report();
  reusing.report();
}
