// Chooses whose results the page displays: the latest run's, the lesson's recording, or those of a run in the history.
import type { EditionData, RecordingData } from "../snippet/experimentData";
import { type Inputs, originalInputs, sameInputs } from "../snippet/inputs";
import type { RunResults } from "./runResults";

interface Candidate extends RunResults {
  /** Left out for the learner's own run. */
  recording?: RecordingData;
}

export interface DisplayedRun extends Candidate {
  /** Whether the code, compiler or flags in the editor differ from those that gave these results. */
  stale: boolean;
}

/** The recording for that toolchain, or else for the lesson's own. */
function recordedRun(edition: EditionData, wantedToolchain: string): Candidate | undefined {
  const toolchain = wantedToolchain in edition.recordings ? wantedToolchain : edition.toolchain;
  const recording = edition.recordings[toolchain];
  if (!recording) return undefined;
  const { asm, bench, others = [] } = recording;
  const inputs = { ...originalInputs(edition), toolchain };
  const measured = [recording, ...others].flatMap((build) => build.bench ?? []);
  return { inputs, recording, asm, bench: bench ?? undefined, measured };
}

/** The first candidate that was made from these inputs. Failing that, the first candidate, marked as stale. */
export function chooseDisplayedRun(
  edition: EditionData,
  inputs: Inputs,
  latestRun: RunResults | undefined,
  pastRuns: RunResults[],
): DisplayedRun | undefined {
  const candidates = [latestRun, recordedRun(edition, inputs.toolchain), ...pastRuns].filter(
    (candidate) => candidate !== undefined,
  );
  const matching = candidates.find((candidate) => sameInputs(candidate.inputs, inputs));
  if (matching) return { ...matching, stale: false };
  const [first] = candidates;
  return first && { ...first, stale: true };
}
