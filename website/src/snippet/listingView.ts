import type { ListingOptions } from "@runner/protocol/jobs";

/** A function of one source, by name. With no name, all of that source's functions. */
export interface Choice {
  source: string;
  name?: string | undefined;
}

/** How the learner has set the listing up. Whatever is left out follows the lesson. */
export interface ListingView extends ListingOptions {
  left?: Choice | undefined;
  /** Null for no comparison. */
  right?: Choice | null | undefined;
  unified?: boolean | undefined;
  ignoreRegisters?: boolean | undefined;
}
