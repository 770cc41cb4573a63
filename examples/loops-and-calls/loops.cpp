long total(const long* sizes, long count) {
  long sum = 0;
  for (long i = 0; i < count; ++i) {
    sum += sizes[i];
  }
  return sum;
}

int fee(int price);  // Its body is in another file.

int with_fee(int price) { return price + fee(price); }
