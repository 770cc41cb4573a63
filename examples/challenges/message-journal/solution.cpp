#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

constexpr std::size_t kBatchBytes = 65'536;

static void write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0) std::abort();
    bytes.remove_prefix(written);
  }
}

void journal(int file, std::span<const std::string_view> messages) {
  std::string batch;
  for (const std::string_view message : messages) {
    batch += message;
    batch += '\n';
    if (batch.size() >= kBatchBytes) {
      write_all(file, batch);  // One crossing for many messages.
      batch.clear();
    }
  }
  write_all(file, batch);
}
