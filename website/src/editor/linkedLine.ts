// The source line that the editor and the listing both highlight, so that each can show where the other is.
import { useState } from "react";
import { Store } from "../storage/store";

export interface LinkedLine {
  file: string;
  line: number;
  /** Which of the two the learner is pointing at. */
  from: "code" | "listing";
  /** Whether the other should scroll to the line: after a click or a key, but not when the mouse only passes over. */
  follow: boolean;
}

/** A store and not React state, because it changes as the mouse moves, and only those two need to draw again. */
export type LinkedLineStore = Store<LinkedLine | undefined>;

export function useLinkedLineStore(): LinkedLineStore {
  const [store] = useState<LinkedLineStore>(() => new Store(undefined));
  return store;
}
