#include <map>

#include "parsing.h"

// The obvious way: a string for each value, in a map. It checks less.
uint64_t parse_into_map(const std::string& bytes) {
  std::map<int, std::string> fields;
  for (size_t at = 0; at < bytes.size();) {
    const size_t equals = bytes.find('=', at);
    const size_t end = bytes.find(fix::kEnd, equals);
    fields[std::stoi(bytes.substr(at, equals - at))] =
        bytes.substr(equals + 1, end - equals - 1);
    at = end + 1;
  }
  const fix::Price price = std::llround(std::stod(fields[44]) * fix::kOne);
  return digest_of({fields[11], fields[55], fields[54][0],
                    std::stol(fields[38]), price, fields[40][0],
                    fields[59][0]});
}

int main() try {
  for (int round = 0; round < 8; ++round) {
    time_parsing("MapOfStrings", parse_into_map);
    time_parsing("InPlace", parse_in_place);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
