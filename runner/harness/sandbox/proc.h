// Reads folders and small files, such as those of /proc.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

namespace proc {

inline long parse_number(const char* text) { return std::strtol(text, nullptr, 10); }

// Leaves out names that begin with a dot.
inline std::vector<std::string> list_folder(const std::string& folder) {
  std::vector<std::string> names;
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return names;
  while (const dirent* entry = readdir(listing)) {
    if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
  }
  closedir(listing);
  return names;
}

// Empty if there is no such file, as when its process has just ended.
inline std::string read_file(const std::string& path) {
  std::string text;
  const int file = open(path.c_str(), O_RDONLY);
  if (file < 0) return text;
  std::array<char, 8192> part;
  while (true) {
    const ssize_t size = read(file, part.data(), part.size());
    if (size <= 0) break;
    text.append(part.data(), static_cast<size_t>(size));
  }
  close(file);
  return text;
}

}  // namespace proc
