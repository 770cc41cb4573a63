import { readRecording } from "../../runner/src/experiments/recording";
import { Mistake } from "./attributes";
import { findExperiment } from "./embeds";

/** Fails unless the lines, less their comments, stand in this order in one function of the experiment's recording. */
export function checkExcerpt(examples: string, name: string, excerpt: string): void {
  const wanted = excerpt
    .split("\n")
    .map((line) => line.replace(/;.*/, "").trim().replace(/\s+/g, " "))
    .filter(Boolean);
  const runs = Object.values(readRecording(findExperiment(examples, name))?.runs ?? {});
  const matched = runs
    .flatMap((run) => [run, ...(run.others ?? [])])
    .flatMap(({ asm }) => asm.functions)
    .map(({ lines }) =>
      lines.reduce(
        (count, { text }) => count + Number([text, text.replace(/\(.*/, "")].includes(wanted[count] ?? "")),
        0,
      ),
    );
  const missing = wanted[Math.max(0, ...matched)];
  if (missing !== undefined)
    throw new Mistake(`"${missing}" is not at this place in the recorded listing of "${name}".`);
}
