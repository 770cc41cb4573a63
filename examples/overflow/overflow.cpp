// Will adding 100 to this position overflow?
bool overflows_signed(int position) { return position + 100 < position; }

bool overflows_unsigned(unsigned position) {
  return position + 100 < position;
}

// The right way to ask.
bool overflows_checked(int position) {
  int sum = 0;
  return __builtin_add_overflow(position, 100, &sum);
}
