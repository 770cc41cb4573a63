#include <span>

void trace_back(std::span<const int> replaces, std::span<int> orders) {
  for (int& order : orders) {
    while (replaces[order] != order) order = replaces[order];
  }
}
