// What Linux says of the CPUs: which share a core, a cache or a NUMA node.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

inline const std::string kCpus = "/sys/devices/system/cpu/";

inline std::string first_line(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line.empty() || line == "(null)" ? "none" : line;
}

struct Place {
  int cpu;
  std::string siblings;  // The hyper-threads of its core.
  std::string l3;        // The CPUs that share its last cache.
  std::string node = "0";

  explicit Place(int number) : cpu(number) {
    const std::string folder = kCpus + "cpu" + std::to_string(number);
    siblings = first_line(folder + "/topology/thread_siblings_list");
    l3 = first_line(folder + "/cache/index3/shared_cpu_list");
    std::error_code absent;
    const std::filesystem::directory_iterator entries(folder, absent);
    for (const auto& entry : entries) {
      const std::string name = entry.path().filename();
      if (name.starts_with("node")) node = name.substr(4);
    }
  }
};

inline std::string distance(const Place& a, const Place& b) {
  if (a.node != b.node) return "OtherNode";
  if (a.siblings == b.siblings && a.siblings != "none") return "HyperThread";
  return a.l3 == b.l3 ? "SameL3" : "OtherL3";
}
