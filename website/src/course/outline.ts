/** What the site's build tells a page about the course. */
export interface Lesson {
  name: string;
  path: string;
  title: string;
  description: string;
  /** The keys of their answers. */
  questions: string[];
  experiments: string[];
}

export interface Part {
  title: string;
  lessons: Lesson[];
}

export type LessonLink = Pick<Lesson, "name" | "path" | "title">;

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
