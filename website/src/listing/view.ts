import type { ListingOptions } from "@runner/protocol/jobs";
import type { Store } from "../storage/store";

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

/** The source line that the editor and the listing both highlight. */
export interface Pointing {
  file: string;
  line: number;
  from: "code" | "listing";
  /** Whether the other should scroll to it: after a click or a key, but not for a passing pointer. */
  follow: boolean;
}
export type Pointer = Store<Pointing | undefined>;
