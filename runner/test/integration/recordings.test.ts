// Checks every experiment's recording. That needs no compiler, so it is done in every run.
import { join } from "node:path";
import { judgeClaims } from "@runner/assembly/evidence";
import { buildsOf, experimentNames, loadExperiment } from "@runner/experiments/load";
import { readRecording, recordCommand, stalenessOf, timesOf } from "@runner/experiments/recording";
import { labelsOfBuilds } from "@runner/protocol/labels";
import { expect, test } from "vitest";
import { instructions, unexplained } from "../sheets";

const experiments = experimentNames("examples").map((name) => loadExperiment(join("examples", name)));
/** Not every maintainer's machine can record these, so they may be an older method's. Their pages then say so. */
const NEEDS_RARE_CPU = ["simd-512"];

// The compilers are pinned, so a recording with the right hash has what they would make again.
test.for(experiments)(
  "$name is recorded on every compiler, as it is, and its claims on assembly and results hold",
  (experiment) => {
    const { runs } = readRecording(experiment);
    for (const edition of experiment.editions) {
      const claims = edition.claims.filter(({ assembly, results }) => assembly || results);
      for (const toolchain of edition.toolchains) {
        const run = runs[toolchain.id];
        const allowed = NEEDS_RARE_CPU.includes(experiment.name) ? [undefined, "method"] : [undefined];
        const staleness = run ? stalenessOf(run, experiment, edition, toolchain) : "missing";
        expect(allowed, recordCommand(experiment)).toContain(staleness);
        const labels = labelsOfBuilds(buildsOf(edition, toolchain)).slice(1);
        const listings = new Map(run.others?.map(({ asm }, at) => [labels[at], asm]));
        const evidence = { toolchain: toolchain.id, files: edition.files, asm: run.asm, listings, bench: timesOf(run) };
        const applicable = claims.filter(({ toolchains }) => toolchains?.includes(toolchain.id) ?? true);
        expect(judgeClaims(claims, evidence)).toEqual(applicable.map(({ says }) => ({ says })));
      }
    }
  },
);

test("every instruction in every recording is explained", () => {
  const builds = experiments
    .flatMap((experiment) => Object.values(readRecording(experiment).runs))
    .flatMap((run) => [run, ...(run.others ?? [])]);
  const instructionSet = ({ toolchain }) => (toolchain.id.startsWith("jdk") ? "bytecode" : "x86");
  expect(builds.flatMap(({ asm }) => unexplained(instructions(asm.functions), instructionSet(asm)))).toEqual([]);
});
