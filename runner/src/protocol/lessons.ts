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
