// One entry of the glossary, as the site's build reads it from content/glossary.yaml.
import type { LessonLink } from "@runner/protocol/lessons";

export interface GlossaryEntry {
  term: string;
  /** Other forms in which a lesson may use the term. */
  also: string[];
  /** The definition, as HTML. */
  means: string;
  /** The lesson that teaches it. */
  lesson?: LessonLink | undefined;
}
