// The assembly follows as you type. Point at any line of it.
long notional(const int* quantities, int count, int price) {
  long total = 0;
  for (int i = 0; i < count; ++i) total += quantities[i];
  return total * price;
}
