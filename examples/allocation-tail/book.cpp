#include <hotpath.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

struct Order {
  Order* next;
  long id;
  std::array<char, 112> details;
};

struct Heap {
  static Order* take() { return new Order; }
  static void give(Order* order) { delete order; }
};

class Pool {  // All of its memory is allocated, and touched, at the start.
 public:
  explicit Pool(size_t capacity) : slots_(capacity) {
    for (Order& slot : slots_) give(&slot);
  }
  [[gnu::noinline]] Order* take() {
    Order* order = free_;
    if (order != nullptr) free_ = order->next;  // Null if it has run out.
    return order;
  }
  void give(Order* order) {
    order->next = free_;
    free_ = order;
  }

 private:
  std::vector<Order> slots_;
  Order* free_ = nullptr;
};

constexpr int kOrders = 100'000;

// The morning rush: the book grows, and each new order is timed.
void fill_book(const std::string& name, auto& source) {
  hotpath::Latency latency(name);
  Order* book = nullptr;
  for (int id = 0; id < kOrders; ++id) {
    const int64_t start = hotpath::now();
    Order* order = source.take();
    if (order == nullptr) std::abort();
    *order = {book, id, {}};
    book = order;
    latency.record(hotpath::now() - start);
  }
  uint64_t ids = 0;
  while (book != nullptr) {
    ids += book->id;
    source.give(std::exchange(book, book->next));
  }
  hotpath::checksum(name, ids);
  latency.report();
}

int main() {
  Pool pool(kOrders);
  Heap heap;
  fill_book("Heap", heap);
  fill_book("Pool", pool);
}
