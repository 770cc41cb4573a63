struct Order {
  long id;
  int price;
  int size;
};

int spread(int ask, int bid) { return ask - bid; }

int times_five(int price) { return price * 5; }

int value(const Order* order) {
  return order->price * order->size;
}

int price_at(const int* prices, long level) {
  return prices[level];
}
