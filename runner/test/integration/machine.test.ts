import { readFileSync } from "node:fs";
import { MACHINE } from "@runner/jobs/machine";
import { expect, test } from "vitest";
import { testRunner } from "./runners";
import { program } from "./snippets";

const runner = testRunner();
const outputOf = async (files) => {
  const { status, message, output } = await runner.run(program(files, { once: true }));
  return status === "ok" ? output : message;
};

test("a C++ team's members each have a core, and share only when there are too few", async () => {
  const source = `#include <hotpath_team.h>
#include <cstdio>
#include <set>
int main() {
  const int cores = hotpath::cores().size();
  std::vector<int> seats(cores + 1);
  hotpath::team(cores + 1, [&](int member) { seats[member] = sched_getcpu(); });
  std::printf("%d %zu %d", cores, std::set(seats.begin(), seats.end() - 1).size(), seats[0] == seats[cores]);
}`;
  expect(await outputOf({ "a.cpp": source })).toBe(`${MACHINE.cores} ${MACHINE.cores} 1`);
});

test("so do a Java team's, and a member's failure is the caller's", async () => {
  const source = `import hotpath.Team;
import java.nio.file.*;
public class Main {
  public static void main(String[] args) throws Exception {
    var allowed = java.util.concurrent.ConcurrentHashMap.<String>newKeySet();
    Team.run(Team.cores(), member -> {
      try (var lines = Files.lines(Path.of("/proc/thread-self/status"))) {
        lines.filter(line -> line.matches("Cpus_allowed_list:\\\\s+\\\\d+")).forEach(allowed::add);
      } catch (java.io.IOException error) { throw new IllegalStateException(error); }
    });
    System.out.print(allowed.size());
    try { Team.run(2, member -> { if (member == 1) throw new Error(" lost"); }); }
    catch (IllegalStateException error) { System.out.print(error.getCause().getMessage()); }
  }
}`;
  expect(await outputOf({ "Main.java": source })).toBe(`${MACHINE.cores} lost`);
});

test("a program reads the machine's real topology, and no other part of /sys", async () => {
  const source = `#include <unistd.h>
#include <fstream>
#include <iostream>
int main() {
  std::cout << std::ifstream("/sys/devices/system/cpu/online").rdbuf();
  std::cout << access("/sys/devices/system/cpu/online", W_OK) << access("/sys/class", F_OK);
}`;
  expect(await outputOf({ "a.cpp": source })).toBe(`${readFileSync("/sys/devices/system/cpu/online", "utf8")}-1-1`);
});

test("the lesson's topology tells all four distances apart, on a made-up server", async () => {
  const header = readFileSync("examples/topology/machine.h", "utf8").replace("/sys/devices/system/cpu/", "/tmp/");
  const source = `#include <iostream>
#include "machine.h"
void describe(int cpu, const char* siblings, const char* l3, const char* node) {
  const std::string folder = kCpus + "cpu" + std::to_string(cpu) + "/";
  for (const char* each : {"topology", "cache/index3", node}) std::filesystem::create_directories(folder + each);
  std::ofstream(folder + "topology/thread_siblings_list") << siblings << '\\n';
  std::ofstream(folder + "cache/index3/shared_cpu_list") << l3 << '\\n';
}
int main() {
  describe(0, "0,8", "0-1,8-9", "node0");
  describe(8, "0,8", "0-1,8-9", "node0");
  describe(1, "1,9", "0-1,8-9", "node0");
  describe(2, "2,10", "2-3,10-11", "node0");
  describe(4, "4,12", "4-5,12-13", "node1");
  for (int cpu : {8, 1, 2, 4}) std::cout << distance(Place(0), Place(cpu)) << ' ';
}`;
  expect(await outputOf({ "a.cpp": source, "machine.h": header })).toBe("HyperThread SameL3 OtherL3 OtherNode ");
});
