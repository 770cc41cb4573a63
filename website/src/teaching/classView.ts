// The props that every view of a class is given: Progress, Assignments, People and the others.
import type { ClassDetails } from "@runner/protocol/teaching";
import type { Outline } from "../course/outline";

export interface ClassViewProps {
  details: ClassDetails;
  outline: Outline;
  /** The class's path in the API, such as "classes/7". */
  classPath: string;
  /** The query of the page's address. */
  query: URLSearchParams;
  /** Makes a request to a path below `classPath`, and takes the response as the new `details`. */
  changeClass: (method: string, subpath: string, body?: object) => Promise<void>;
  /** Fetches `details` again. */
  reload: () => void;
  /** The address of another view of this class. */
  linkTo: (view: string, query?: Record<string, string>) => string;
}
