// What the site's build tells a page about the course's parts and lessons.

export interface Lesson {
  name: string;
  path: string;
  title: string;
  description: string;
  /** The keys under which the answers to its questions are stored. */
  questions: string[];
  experiments: string[];
}

export interface Part {
  title: string;
  lessons: Lesson[];
}

export type LessonLink = Pick<Lesson, "name" | "path" | "title">;
