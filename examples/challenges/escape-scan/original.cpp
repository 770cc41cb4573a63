#include <string_view>

int find_escapes(std::string_view text, int* found) {
  int count = 0;
  for (int at = 0; at < static_cast<int>(text.size()); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte < 32 || byte == '"' || byte == '\\') found[count++] = at;
  }
  return count;
}
