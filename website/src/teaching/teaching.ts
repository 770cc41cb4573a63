import type { ClassDetails } from "@runner/protocol/teaching";
import type { Outline } from "../course/outline";

/** What each of a class's views is given. */
export interface Teaching {
  details: ClassDetails;
  outline: Outline;
  /** The class's place in the API. */
  path: string;
  query: URLSearchParams;
  /** Makes a request below that path, and takes the answer as the new details. */
  change: (method: string, part: string, body?: object) => Promise<void>;
  reload: () => void;
  linkTo: (view: string, rest?: Record<string, string>) => string;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
