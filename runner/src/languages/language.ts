import type { SourceFile } from "../protocol/jobs";
import type { Limits } from "../protocol/limits";
import type { Diagnostic, ListedFunction } from "../protocol/results";
import type { Sandbox } from "../sandbox/sandbox";
import type { Thresholds } from "../statistics/verdicts";
import type { Home } from "../toolchains/locations";
import type { Toolchain } from "../toolchains/pinned";

export type Files = Map<string, Buffer>;

/** Folders of built files, by what they were built from. */
export interface Artifacts {
  find(key: unknown): Promise<string | undefined>;
  obtain(key: unknown, make: () => Promise<Files>): Promise<string>;
}

/** What a language has to work with during one job. */
export interface Workshop {
  sandbox: Sandbox;
  home: Home;
  limits: Limits;
  artifacts: Artifacts;
  signal: AbortSignal;
  /** Offers work that would speed up later jobs, to be done if and when the machine is idle. */
  whenIdle(key: string, work: (workshop: Workshop) => Promise<unknown>): void;
}

export interface Build {
  /** The snippet first. */
  files: [SourceFile, ...SourceFile[]];
  toolchain: Toolchain;
  /** The default flags, then the learner's, already checked. */
  flags: string[];
}

export interface Listing {
  functions: ListedFunction[];
  diagnostics: Diagnostic[];
}

export interface Entrant {
  family: string;
  args: string;
  threads: number;
  /** How many operations one turn of the timed loop counts as, if not one. */
  operations?: number;
}

/** A process to measure in, and its benchmarks in the harness's order. Without them, the process will say. */
export interface Runner {
  command: string[];
  entrants?: Entrant[];
}

export interface Program {
  diagnostics: Diagnostic[];
  mounts: Record<string, string>;
  /** Every benchmark, in source order, if that is known before the program runs. */
  entrants?: Entrant[];
  /** The heats of one pass: each is a set of processes that are alive together and take turns. */
  heats(pass: number, options: { baseline: string | undefined; builds: number }): Runner[][];
}

export interface MeasuringPlan extends Thresholds {
  /** Each pass measures every benchmark in fresh processes. */
  passes: number;
  roundsPerPass: number;
  /** The time to aim for. Slow benchmarks get fewer rounds, then fewer passes, down to what a verdict needs. */
  budgetMs: number;
  /** Whether warm-ups may overlap: true where they do not size the samples. */
  warmTogether: boolean;
  /** Whether a benchmark has a tear-down to run after its last round. */
  finishes: boolean;
}

export interface Language {
  /** The one library that every snippet gets. */
  library: string;
  /** Names that a job's further files may have. */
  companionFile: RegExp;
  plan: MeasuringPlan;
  /** What to tell a learner whose snippet has no benchmark. */
  noBenchmarks: string;
  /** What the flag should have been, if it is not allowed. */
  refuseFlag(flag: string): string | undefined;
  /** Builds ahead of time what every snippet needs from this toolchain. */
  prepare(workshop: Workshop, toolchain: Toolchain): Promise<unknown>;
  /** Offers whatever would make edits of this snippet compile sooner. */
  anticipate(workshop: Workshop, build: Build): void;
  list(workshop: Workshop, build: Build): Promise<Listing>;
  compile(workshop: Workshop, build: Build): Promise<Program>;
}
