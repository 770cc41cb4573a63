// A command line: words, and options that each have a value.
#pragma once

#include <charconv>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Arguments {
 public:
  Arguments(int count, char** given) {
    for (int at = 1; at < count; ++at) {
      const std::string word = given[at];
      const size_t equals = word.find('=');
      if (!word.starts_with("--")) {
        words.push_back(word);
      } else if (word == "--json") {
        json = true;
      } else if (equals != std::string::npos) {
        options_[word.substr(0, equals)] = word.substr(equals + 1);
      } else {
        options_[word] = ++at < count ? given[at] : "";
      }
    }
  }

  std::string text(const std::string& option, const std::string& otherwise) {
    const auto found = options_.extract(option);
    return found ? found.mapped() : otherwise;
  }

  template <typename Number>
  Number number(const std::string& option, Number otherwise) {
    if (!options_.contains(option)) return otherwise;
    const std::string given = text(option, "");
    const char* end = given.data() + given.size();
    Number value{};
    const auto [stop, error] = std::from_chars(given.data(), end, value);
    if (error == std::errc() && stop == end && std::isfinite(static_cast<double>(value))) return value;
    throw UsageError(option + " cannot be \"" + given + "\".");
  }

  // For when every option that the command knows has been asked for.
  void finish() const {
    if (!options_.empty()) throw UsageError("There is no option " + options_.begin()->first + " here.");
  }

  std::vector<std::string> words;
  bool json = false;

 private:
  std::map<std::string, std::string> options_;
};
