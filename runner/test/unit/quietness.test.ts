import { settingChecks } from "@runner/cli/quietness";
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
    isolated: "6-7",
  };
  expect(notes(files)).toEqual({
    governor: expect.stringContaining("--governor performance"),
    turbo: expect.stringContaining("echo 1 > /sys/devices/system/cpu/intel_pstate/no_turbo"),
    smt: expect.stringContaining("echo off"),
    isolation: expect.stringContaining("--cores 6-7"),
  });
});

test("a tuned server gets none", () => {
  const files = { "cpu2/cpufreq/scaling_governor": "performance", "cpufreq/boost": "0", isolated: "2-7" };
  expect(notes(files)).toEqual({});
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
