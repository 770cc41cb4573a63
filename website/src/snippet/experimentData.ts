import type { Axes, Claim, Edition, ExperimentSpec, Note, RecordedRun, Staleness } from "@runner/protocol/experiments";
import type { SourceFile } from "@runner/protocol/jobs";
import type { LanguageId } from "@runner/protocol/languages";
import type { Needs } from "@runner/protocol/needs";
import type { ListingView } from "./listingView";
import type { Build } from "./drafts";

export interface EditionFile extends SourceFile {
  shown: boolean;
  editable: boolean;
  /** The highlighted code, which is on the page until the editor has loaded. */
  html: string;
}

export interface RecordingData extends Omit<RecordedRun, "hash" | "method"> {
  place: string;
  outdated?: Staleness | undefined;
}

export interface EditionData {
  language: LanguageId;
  files: EditionFile[];
  toolchain: string;
  toolchains: { id: string; version: string; flags: string }[];
  flags: string;
  baseline?: string | undefined;
  /** Whether every run is profiled. */
  profile?: boolean;
  /** Whether every run times each operation as well. */
  tail?: boolean;
  opens?: Edition["opens"];
  diff: string[];
  /** `says` is HTML in these two. */
  claims: Claim[];
  notes: Note[];
  others?: Build[];
  /** How a shared link had it. */
  view?: ListingView;
  /** By toolchain id. */
  recordings: Record<string, RecordingData>;
}

/** All that a page knows of an experiment or a runnable snippet. The site's build writes it into the lesson. */
export interface ExperimentData {
  /** What the learner's edits are stored under. */
  key: string;
  title: string;
  /** In the playground, the code itself decides. */
  kind: ExperimentSpec["kind"] | "playground";
  axes: Axes;
  needs?: Needs;
  editions: [EditionData, ...EditionData[]];
  /** The language that it opens in. */
  language: LanguageId;
  /** The prediction that has to be answered or skipped before the result shows. */
  coveredBy?: string | undefined;
}
