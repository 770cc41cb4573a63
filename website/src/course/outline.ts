import type { LanguageId } from "@runner/protocol/languages";
import type { ModelSolution } from "@runner/protocol/learning";
import type { LessonLink } from "@runner/protocol/lessons";
import type { EmbeddedEdition } from "../experiment/embed";
import type { Asked } from "../quiz/standing";

export interface ChallengeLink extends LessonLink {
  /** HTML. */
  summary: string;
  language: LanguageId;
  lesson: string;
}

export interface Outline {
  parts: { title: string; lessons: LessonLink[] }[];
  /** In the order of their lessons. */
  challenges: ChallengeLink[];
}

/** Each lesson's questions, without its predictions. */
export type QuestionList = Record<string, Asked[]>;

export interface ChallengePageData {
  link: ChallengeLink;
  lesson: LessonLink;
  /** These two are HTML. */
  brief: string;
  hints: string[];
  pass: number;
  stretch: number;
  cores: number;
  edition: EmbeddedEdition;
  /** In a course, only the server has it. */
  solution: ModelSolution | undefined;
}

export interface Term {
  term: string;
  /** Other forms in which it is looked for. */
  also: string[];
  /** HTML. */
  means: string;
  lesson?: LessonLink | undefined;
}

/** A saving is a percentage of the baseline's time, and negative for a loss. */
export interface Saving {
  toolchain: string;
  saving: number;
  low: number;
  high: number;
  verdict: string;
}

export interface PublishedRow {
  technique: string;
  by: string;
  saving: number;
  why: string;
  lesson: LessonLink | undefined;
  ours: Saving[];
  /** Where and when ours were recorded. */
  place: string;
  outdated: boolean;
}
