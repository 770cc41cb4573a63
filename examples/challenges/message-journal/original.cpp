#include <unistd.h>

#include <cstdlib>
#include <span>
#include <string_view>

static void write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0) std::abort();
    bytes.remove_prefix(written);
  }
}

void journal(int file, std::span<const std::string_view> messages) {
  for (const std::string_view message : messages) {
    write_all(file, message);
    write_all(file, "\n");
  }
}
