import { settingChecks } from "@runner/cli/machineChecks";
import { balancedCores, requireBalanced } from "@runner/jobs/isolatedCores";
import { measuringCores, parseCoreList } from "@runner/jobs/machine";
import fc from "fast-check";
import { expect, test } from "vitest";

function notes(files) {
  const read = (path) => files[path.replace("/sys/devices/system/cpu/", "")];
  const checks = settingChecks(read, { cpu: "Some CPU", cores: 8, virtual: false }, [2, 3]);
  return Object.fromEntries(checks.filter(({ level }) => level === "note").map(({ name, detail }) => [name, detail]));
}

test("a desktop's settings each get their remedy", () => {
  const files = {
    "cpu2/cpufreq/scaling_governor": "powersave",
    "intel_pstate/no_turbo": "0",
    "cpu3/topology/thread_siblings_list": "3,7",
    online: "0-7",
    "/proc/1/status": "Name:\tsystemd\nCpus_allowed_list:\t0-5\n",
  };
  expect(notes(files)).toEqual({
    governor: expect.stringContaining("--governor performance"),
    turbo: expect.stringContaining("echo 1 > /sys/devices/system/cpu/intel_pstate/no_turbo"),
    smt: expect.stringContaining("echo off"),
    isolation: expect.stringContaining("--cores 6,7"),
  });
});

const TUNED = {
  "cpu2/cpufreq/scaling_governor": "performance",
  "cpufreq/boost": "0",
  online: "0-7",
  "/proc/1/status": "Name:\tsystemd\nCpus_allowed_list:\t0-1\n",
};

test("a tuned server gets none", () => {
  expect(notes(TUNED)).toEqual({});
});

test("isolcpus is never advised, and a machine that has it is told what to use instead", () => {
  expect(notes({}).isolation).toMatch(/^no core.*\nBoot with systemd.cpu_affinity=0-1 nohz_full=LIST/);
  for (const list of ["isolated", "/sys/fs/cgroup/cpuset.cpus.isolated"]) {
    expect(notes({ ...TUNED, [list]: "2-7" }).isolation).toMatch(/Remove isolcpus.*systemd.cpu_affinity/);
  }
});

test("cores are refused if the kernel would not spread a job's threads over them", () => {
  const isolated = [2, 3, 4];
  expect(() => requireBalanced([2, 3, 4], isolated)).toThrow(/isolated core \(2,3,4\).*pass --cores 2\.$/);
  expect(() => requireBalanced([0, 1, 2], isolated)).toThrow(/isolated core \(2\).*pass --cores 0,1\.$/);
  expect(() => requireBalanced([3], isolated)).not.toThrow();
  expect(() => requireBalanced([0, 1], isolated)).not.toThrow();
});

test("by default, a job gets either one core or no isolated one", () => {
  const cores = fc.uniqueArray(fc.nat(7), { minLength: 1 });
  fc.assert(
    fc.property(cores, cores, (allowed, isolated) => {
      const chosen = balancedCores(allowed, isolated);
      expect(chosen.length).toBeGreaterThan(0);
      expect(allowed).toEqual(expect.arrayContaining(chosen));
      if (chosen.length > 1) expect(chosen.filter((core) => isolated.includes(core))).toEqual([]);
    }),
  );
  expect(balancedCores([0, 1, 2, 3], [2, 3])).toEqual([0, 1]);
});

test("lists of cores are read as Linux writes them", () => {
  expect(parseCoreList("4-6, 1,5")).toEqual([1, 4, 5, 6]);
  for (const text of ["", "3-1", "a", "1,", "0-99999999"]) expect(parseCoreList(text)).toBeUndefined();
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(1023), { minLength: 1 }), (cores) => {
      expect(parseCoreList(cores.join())).toEqual(cores.toSorted((a, b) => a - b));
    }),
  );
  expect(() => measuringCores("1023")).toThrow("There is no core 1023");
});
