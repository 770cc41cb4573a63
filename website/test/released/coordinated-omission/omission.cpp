#include <hotpath.h>

constexpr int64_t kGapNs = 10'000;  // A request is due every 10 µs.

void wait_until(int64_t time) {
  while (hotpath::now() < time) continue;
}

// A pretend server. It takes 1 µs, but once in 5,000 times, 2 ms.
[[gnu::noinline]] void serve(int request) {
  const bool stalls = request % 5000 == 2500;
  wait_until(hotpath::now() + (stalls ? 2'000'000 : 1000));
}

int main() {
  hotpath::Latency from_sent("FromSent");
  hotpath::Latency from_due("FromDue");
  const int64_t start = hotpath::now();
  for (int request = 0; request < 20'000; ++request) {
    const int64_t due = start + request * kGapNs;
    wait_until(due);  // After a stall, we are already late.
    const int64_t sent = hotpath::now();
    serve(request);
    const int64_t answered = hotpath::now();
    from_sent.record(answered - sent);
    from_due.record(answered - due);
  }
  from_sent.report();
  from_due.report();
}
