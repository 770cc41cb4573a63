#pragma once

#include <sys/utsname.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <string>

// What the kernel says that it does about each fault that it knows of.
inline void print_mitigations() {
  utsname system{};
  uname(&system);
  std::cout << "Linux " << system.release << '\n';
  std::error_code absent;
  const std::filesystem::directory_iterator listing(
      "/sys/devices/system/cpu/vulnerabilities", absent);
  if (absent) {
    std::cout << "This kernel does not list its mitigations.\n";
    return;
  }
  std::string unaffected;
  for (const auto& file : std::set(begin(listing), end(listing))) {
    std::string state;
    std::getline(std::ifstream(file.path()), state);
    const std::string name = file.path().filename();
    if (state == "Not affected") {
      unaffected += "\n  " + name;
    } else {
      std::cout << name << ": " << state << '\n';
    }
  }
  std::cout << "This CPU is not affected by:" << unaffected << '\n';
}
