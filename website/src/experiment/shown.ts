import type { EmbeddedEdition, EmbeddedRecording } from "./embed";
import { type Inputs, sameInputs } from "./useDraft";
import type { Results } from "./useRun";

export interface Shown extends Results {
  /** Undefined for the learner's own run. */
  recording: EmbeddedRecording | undefined;
  /** Whether the code, compiler or flags on screen differ from those that gave it. */
  stale: boolean;
}

/** The recording for that toolchain, or else the lesson's own. */
export function recordedResults(edition: EmbeddedEdition, wanted: string): Omit<Shown, "stale"> | undefined {
  const toolchain = wanted in edition.recordings ? wanted : edition.toolchain;
  const recording = edition.recordings[toolchain];
  const inputs = { files: edition.files, toolchain, flags: edition.flags };
  return recording && { inputs, recording, asm: recording.asm, bench: recording.bench ?? undefined };
}

/** The result that matches the inputs, the learner's own first; failing that, the latest, marked as stale. */
export function chooseShown(edition: EmbeddedEdition, inputs: Inputs, live: Results | undefined): Shown | undefined {
  const candidates = [live && { ...live, recording: undefined }, recordedResults(edition, inputs.toolchain)];
  const matching = candidates.find((each) => each && sameInputs(each.inputs, inputs));
  const chosen = matching ?? candidates.find(Boolean);
  return chosen && { ...chosen, stale: !matching };
}
