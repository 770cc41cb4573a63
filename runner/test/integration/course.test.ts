import { join } from "node:path";
import { judgeClaims } from "@runner/assembly/evidence";
import { checkExperiment } from "@runner/experiments/check";
import { buildsOf, experimentNames, loadExperiment } from "@runner/experiments/load";
import { readRecording, recordCommand, stalenessOf, timesOf } from "@runner/experiments/recording";
import { compilesHere } from "@runner/experiments/trial";
import { Runner } from "@runner/jobs/runner";
import { labelsOfBuilds } from "@runner/protocol/labels";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { instructions, unexplained } from "../sheets";
import { skipEvenInCi } from "../skips";

// One runner for both kinds of test, so that each listing is compiled once.
const runner = new Runner(undefined, { ...DEFAULT_LIMITS, waitingPerLearner: DEFAULT_LIMITS.waiting });
// No snippet is edited here, so precompiling headers in idle moments would only take a core from the next.
beforeAll(() => runner.worker.cores.close());
afterAll(() => runner.close());
const experiments = experimentNames("examples").map((name) => [name, loadExperiment(join("examples", name))]);
/** Not every maintainer's machine can record these, so they may be an older method's. Their pages then say so. */
const NEEDS_RARE_CPU = ["simd-512"];
const withOwnToolchain = (edition) => ({ ...edition, toolchains: edition.toolchains.slice(0, 1) });
const hasToolchains = ({ toolchains, others }) =>
  [...toolchains, ...others.map(({ toolchain }) => toolchain)].every((each) => runner.home.hasToolchain(each));

describe.concurrent.each(experiments)("%s", { timeout: 900_000 }, (name, experiment) => {
  test("its claims hold on the compiler that it opens with", async (context) => {
    const opened = { ...experiment, editions: experiment.editions.map(withOwnToolchain) };
    const reports = [];
    for await (const report of checkExperiment(runner, opened, false)) reports.push(report);
    const refuted = reports.flatMap(({ findings }) => findings).filter(({ refutation }) => refutation);
    // The next test judges the recording.
    expect(refuted.filter(({ says }) => says !== "The recording is up to date.")).toEqual([]);
    const lacking = reports.find(({ skipped }) => skipped)?.skipped;
    const installed = compilesHere(runner, experiment) && opened.editions.every(hasToolchains);
    context.skip(!installed, lacking);
    skipEvenInCi(context, lacking !== undefined, lacking);
  });

  // The compilers are pinned, so a recording with the right hash has what they would make again.
  test("its recording is up to date for every compiler, and bears out its claims on assembly and results", () => {
    const { runs } = readRecording(experiment);
    for (const edition of experiment.editions) {
      const claims = edition.claims.filter(({ assembly, results }) => assembly || results);
      for (const toolchain of edition.toolchains) {
        const run = runs[toolchain.id];
        const allowed = NEEDS_RARE_CPU.includes(name) ? [undefined, "method"] : [undefined];
        const staleness = run ? stalenessOf(run, experiment, edition, toolchain) : "missing";
        expect(allowed, recordCommand(experiment)).toContain(staleness);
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
    skip(!runner.home.hasToolchain(toolchains[0]), `${toolchains[0].id} is not installed`);
    const list = async (machineCode = false) => {
      const builds = [{ toolchain: toolchains[0].id, flags }];
      const { status, functions } = await runner.run({ kind: "asm", files, libraries: [], builds, machineCode });
      const instructionSet = language === "java" && !machineCode ? "bytecode" : "x86";
      expect([status, unexplained(instructions(functions), instructionSet)]).toEqual(["ok", []]);
      // A library's function is listed for the learner's lambda in it, but the rest of it has no line of theirs.
      return instructions(functions.filter(({ fromLibrary }) => !fromLibrary));
    };
    const lines = await list();
    const source = files[0].content;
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
  const instructionSet = ({ toolchain }) => (toolchain.id.startsWith("jdk") ? "bytecode" : "x86");
  expect(builds.flatMap(({ asm }) => unexplained(instructions(asm.functions), instructionSet(asm)))).toEqual([]);
});
