import { join } from "node:path";
import { checkExperiment } from "@runner/experiments/check";
import { experimentNames, loadExperiment } from "@runner/experiments/load";
import { readRecording } from "@runner/experiments/recording";
import { compilesHere } from "@runner/experiments/trial";
import { Runner } from "@runner/jobs/runner";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { instructions, unexplained } from "../sheets";

// One runner for both kinds of test, so that each listing is compiled once.
const runner = new Runner(undefined, { ...DEFAULT_LIMITS, waitingPerLearner: DEFAULT_LIMITS.waiting });
// No snippet is edited here, so precompiling headers in idle moments would only take a core from the next.
beforeAll(() => runner.worker.cores.close());
afterAll(() => runner.close());
const experiments = experimentNames("examples").map((name) => [name, loadExperiment(join("examples", name))]);

describe.concurrent.each(experiments)("%s", { timeout: 900_000 }, (_name, experiment) => {
  test("its claims hold, and its recording is up to date", async ({ skip }) => {
    const reports = [];
    for await (const report of checkExperiment(runner, experiment, false)) reports.push(report);
    expect(reports.flatMap(({ findings }) => findings).filter(({ refutation }) => refutation)).toEqual([]);
    const lacking = reports.find(({ skipped }) => skipped)?.skipped;
    skip(lacking !== undefined, lacking);
  });

  test.for(experiment.editions)("every instruction of its $language is explained", async (edition, { skip }) => {
    skip(!compilesHere(runner, experiment), "A library is not installed");
    const { language, files, flags } = edition;
    const list = async (toolchain, machineCode = false) => {
      const builds = [{ toolchain, flags }];
      const { status, functions } = await runner.run({ kind: "asm", files, libraries: [], builds, machineCode });
      // A team's thread is listed for the learner's lambda in it, but the rest of it is ours.
      const lines = instructions(functions.filter(({ name }) => !name.startsWith("hotpath::team_on<")));
      const dialect = language === "java" && !machineCode ? "bytecode" : "x86";
      expect([status, unexplained(lines, dialect)]).toEqual(["ok", []]);
      return lines;
    };
    if (language === "java") {
      await list("jdk-25");
      if (files[0].content.includes("@Benchmark")) await list("jdk-25", true);
      return;
    }
    for (const toolchain of ["gcc-16", "clang-23"]) {
      const lines = await list(toolchain);
      // clang gives no line to the clean-up in a `main` that an exception leaves.
      const share = experiment.kind === "program" ? 0.9 : 0.95;
      expect(lines.filter(({ sourceLine }) => sourceLine !== null).length / lines.length).toBeGreaterThanOrEqual(share);
      expect(lines.some(({ timed }) => timed)).toBe(files[0].content.includes("BENCHMARK"));
    }
  });
});

test("every instruction in every recording is explained", () => {
  const builds = experiments
    .flatMap(([, experiment]) => Object.values(readRecording(experiment).runs))
    .flatMap((run) => [run, ...(run.others ?? [])]);
  const dialect = ({ toolchain }) => (toolchain.id.startsWith("jdk") ? "bytecode" : "x86");
  expect(builds.flatMap(({ asm }) => unexplained(instructions(asm.functions), dialect(asm)))).toEqual([]);
});
