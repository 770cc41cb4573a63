import { explainFault, platformProblem } from "@runner/sandbox/diagnosis";
import { SupervisorReport } from "@runner/sandbox/report";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

const frame = (name, bytes) => Buffer.concat([Buffer.from(`file ${name} ${bytes.length}\n`), bytes]);

test("a report reads the same however it is cut into chunks", () => {
  fc.assert(
    fc.property(fc.array(fc.uint8Array()), fc.integer({ min: 1, max: 40 }), (contents, size) => {
      const files = new Map(contents.map((bytes, index) => [`f${index}`, Buffer.from(bytes)]));
      const whole = Buffer.concat([
        Buffer.from("exit 1 0 11\n"),
        ...[...files].map((file) => frame(...file)),
        Buffer.from("done\n"),
      ]);
      const exits = [];
      const report = new SupervisorReport(1e6, (...exit) => exits.push(exit));
      for (let at = 0; at < whole.length; at += size) report.add(whole.subarray(at, at + size));
      expect([exits, report.files, report.done]).toEqual([[[1, { code: 0, signal: 11 }]], files, true]);
    }),
  );
});

test("a file from a sandbox cannot name a path, or be larger than its disk", () => {
  const report = new SupervisorReport(10, () => undefined);
  report.add(Buffer.concat([frame("../up", Buffer.from("x")), frame("big", Buffer.alloc(11))]));
  expect([report.files.size, report.exceededLimit]).toEqual([0, "disk"]);
});

test.each([
  [{ "kernel.apparmor_restrict_unprivileged_userns": "1" }, /profile hotpath-bwrap "\/opt\/bwrap"[^]*apparmor_parser/],
  [{ "kernel.unprivileged_userns_clone": "0" }, /sysctl kernel.unprivileged_userns_clone=1/],
  [{ "user.max_user_namespaces": "0" }, /sysctl user.max_user_namespaces=\d+/],
  [{}, /In a container/],
])("with the settings %j, the remedy fits", (settings, remedy) => {
  const problem = explainFault(
    "bwrap: setting up uid map: Permission denied",
    { bubblewrap: "/opt/bwrap" },
    (name) => settings[name],
  );
  expect(problem.cause).toContain("uid map");
  expect(problem.remedy).toMatch(remedy);
});

test("in the worker's image, the remedy for AppArmor is one to run on the host", () => {
  vi.stubEnv("HOTPATH_IN_CONTAINER", "1");
  const { remedy } = explainFault("bwrap: setting up uid map: Permission denied", { bubblewrap: "/bwrap" }, () => "1");
  expect(remedy).toMatch(/^On the host[^]*docker\/prepare-host/);
});

test("another system is told what does work there", () => {
  vi.stubGlobal("process", { ...process, platform: "darwin", arch: "arm64" });
  expect(platformProblem()).toEqual({
    cause: expect.stringContaining("darwin on arm64"),
    remedy: expect.stringContaining("quizzes all work"),
  });
});
