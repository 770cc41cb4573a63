// The course's parts, lessons and challenges, as the site's build gives them to the pages that list them.
import type { LanguageId } from "@runner/protocol/languages";
import type { LessonLink } from "@runner/protocol/lessons";

export interface ChallengeLink extends LessonLink {
  /** HTML. */
  summary: string;
  language: LanguageId;
  /** The name of the lesson that it follows. */
  lesson: string;
}

export interface Outline {
  parts: { title: string; lessons: LessonLink[] }[];
  /** In the order of their lessons. */
  challenges: ChallengeLink[];
}

export function lessonsOf(outline: Outline): LessonLink[] {
  return outline.parts.flatMap((part) => part.lessons);
}

/** The challenges that follow any of these lessons. */
export function challengesOf(outline: Outline, lessons: LessonLink[]): ChallengeLink[] {
  const names = lessons.map(({ name }) => name);
  return outline.challenges.filter((challenge) => names.includes(challenge.lesson));
}
