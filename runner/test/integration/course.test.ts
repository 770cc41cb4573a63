import { join } from "node:path";
import { judgeClaims } from "@runner/assembly/evidence";
import { checkExperiment } from "@runner/experiments/check";
import { buildsOf, experimentNames, loadExperiment } from "@runner/experiments/load";
import { hashOf, readRecording, recordCommand, timesOf } from "@runner/experiments/recording";
import { compilesHere } from "@runner/experiments/trial";
import { Runner } from "@runner/jobs/runner";
import { labelsOfBuilds } from "@runner/protocol/labels";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { instructions, unexplained } from "../sheets";

// One runner for both kinds of test, so that each listing is compiled once.
const runner = new Runner(undefined, { ...DEFAULT_LIMITS, waitingPerLearner: DEFAULT_LIMITS.waiting });
// No snippet is edited here, so precompiling headers in idle moments would only take a core from the next.
beforeAll(() => runner.worker.cores.close());
afterAll(() => runner.close());
const experiments = experimentNames("examples").map((name) => [name, loadExperiment(join("examples", name))]);
const withOwnToolchain = (edition) => ({ ...edition, toolchains: edition.toolchains.slice(0, 1) });

describe.concurrent.each(experiments)("%s", { timeout: 900_000 }, (_name, experiment) => {
  test("its claims hold on the compiler that it opens with", async ({ skip }) => {
    const [opened, reports] = [{ ...experiment, editions: experiment.editions.map(withOwnToolchain) }, []];
    for await (const report of checkExperiment(runner, opened, false)) reports.push(report);
    expect(reports.flatMap(({ findings }) => findings).filter(({ refutation }) => refutation)).toEqual([]);
    const lacking = reports.find(({ skipped }) => skipped)?.skipped;
    skip(lacking !== undefined, lacking);
  });

  // The compilers are pinned, so a recording with the right hash has what they would make again.
  test("its recording is up to date for every compiler, and bears out its claims on assembly and results", () => {
    const { runs } = readRecording(experiment);
    for (const edition of experiment.editions) {
      const claims = edition.claims.filter(({ assembly, results }) => assembly || results);
      for (const toolchain of edition.toolchains) {
        const run = runs[toolchain.id];
        expect(run?.hash, recordCommand(experiment)).toBe(hashOf(experiment, edition, toolchain));
        const labels = labelsOfBuilds(buildsOf(edition, toolchain)).slice(1);
        const listings = new Map(run.others?.map(({ asm }, at) => [labels[at], asm]));
        const evidence = { toolchain: toolchain.id, files: edition.files, asm: run.asm, listings, bench: timesOf(run) };
        const applicable = claims.filter(({ toolchains }) => toolchains?.includes(toolchain.id) ?? true);
        expect(judgeClaims(claims, evidence)).toEqual(applicable.map(({ says }) => ({ says })));
      }
    }
  });

  test.for(experiment.editions)("every instruction of its $language is explained", async (edition, { skip }) => {
    skip(!compilesHere(runner, experiment), "A library is not installed");
    const { language, files, flags, toolchains } = edition;
    const list = async (machineCode = false) => {
      const builds = [{ toolchain: toolchains[0].id, flags }];
      const { status, functions } = await runner.run({ kind: "asm", files, libraries: [], builds, machineCode });
      // A team's thread is listed for the learner's lambda in it, but the rest of it is ours.
      const lines = instructions(functions.filter(({ name }) => !name.startsWith("hotpath::team_on<")));
      const dialect = language === "java" && !machineCode ? "bytecode" : "x86";
      expect([status, unexplained(lines, dialect)]).toEqual(["ok", []]);
      return lines;
    };
    const [lines, source] = [await list(), files[0].content];
    if (language === "java") {
      if (source.includes("@Benchmark")) await list(true);
      return;
    }
    const share = experiment.kind === "program" ? 0.9 : 0.95;
    expect(lines.filter(({ sourceLine }) => sourceLine !== null).length / lines.length).toBeGreaterThanOrEqual(share);
    expect(lines.some(({ timed }) => timed)).toBe(source.includes("BENCHMARK"));
  });
});

test("every instruction in every recording is explained", () => {
  const builds = experiments
    .flatMap(([, experiment]) => Object.values(readRecording(experiment).runs))
    .flatMap((run) => [run, ...(run.others ?? [])]);
  const dialect = ({ toolchain }) => (toolchain.id.startsWith("jdk") ? "bytecode" : "x86");
  expect(builds.flatMap(({ asm }) => unexplained(instructions(asm.functions), dialect(asm)))).toEqual([]);
});
