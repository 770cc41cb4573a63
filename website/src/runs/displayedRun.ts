import type { EditionData, RecordingData } from "../snippet/experimentData";
import { type Inputs, originalInputs, sameInputs } from "../snippet/useDraft";
import type { Results } from "./useRun";

export interface Shown extends Results {
  /** Undefined for the learner's own run. */
  recording: RecordingData | undefined;
  /** Whether the code, compiler or flags on screen differ from those that gave it. */
  stale: boolean;
}

/** The recording for that toolchain, or else the lesson's own. */
export function recordedResults(edition: EditionData, wanted: string): Omit<Shown, "stale"> | undefined {
  const toolchain = wanted in edition.recordings ? wanted : edition.toolchain;
  const recording = edition.recordings[toolchain];
  if (!recording) return undefined;
  const { asm, bench, others = [] } = recording;
  const inputs = { ...originalInputs(edition), toolchain };
  const measured = [recording, ...others].flatMap((build) => build.bench ?? []);
  return { inputs, recording, asm, bench: bench ?? undefined, measured };
}

/**
 * The result that matches the inputs: this visit's run, or the recording, or an earlier run of the learner's. Failing
 * that, this visit's run or the recording, marked as stale.
 */
export function chooseShown(
  edition: EditionData,
  inputs: Inputs,
  live: Results | undefined,
  past: Results[],
): Shown | undefined {
  const own = (results: Results): Omit<Shown, "stale"> => ({ ...results, recording: undefined });
  const candidates = [live && own(live), recordedResults(edition, inputs.toolchain), ...past.map(own)];
  const matching = candidates.find((each) => each && sameInputs(each.inputs, inputs));
  const chosen = matching ?? candidates.find(Boolean);
  return chosen && { ...chosen, stale: !matching };
}
