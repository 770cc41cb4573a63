// What the site's build gives to a challenge's page.
import type { ModelSolution } from "@runner/protocol/learning";
import type { LessonLink } from "@runner/protocol/lessons";
import type { ChallengeLink } from "../course/outline";
import type { EditionData } from "../snippet/experimentData";

export interface ChallengePageData {
  link: ChallengeLink;
  lesson: LessonLink;
  /** The task, as HTML. */
  brief: string;
  /** Each is HTML. */
  hints: string[];
  /** The speed-up that passes. */
  pass: number;
  /** The speed-up that meets the stretch goal. */
  stretch: number;
  cores: number;
  edition: EditionData;
  /** Undefined in a course, where only the server has it. */
  solution: ModelSolution | undefined;
}
