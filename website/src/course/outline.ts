import type { LanguageId } from "@runner/protocol/languages";
import type { LessonLink } from "@runner/protocol/lessons";
import type { Asked } from "../quiz/questionState";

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
