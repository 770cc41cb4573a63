int trade();
int refuse();

int expect_valid(bool valid) {
  if (valid) [[likely]] return trade() + 1;
  return refuse() - 1;
}

int expect_invalid(bool valid) {
  // The older spelling: "this is usually false".
  if (__builtin_expect(valid, false)) return trade() + 1;
  return refuse() - 1;
}

int no_hint(bool valid) {
  if (valid) return trade() + 2;
  return refuse() - 2;
}
