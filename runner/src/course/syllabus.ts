// Loads what is being taught from the files: the lessons, their questions and the challenges.
import { type Challenge, loadChallenges } from "../experiments/challenges";
import { type Folders, lessonTexts } from "../experiments/lessons";
import { questionsIn, wordingOf } from "../experiments/questions";
import type { Question } from "../protocol/quizzes";
import { digest } from "../toolchains/pinned";

export interface QuestionVersion {
  /** LESSON/QUESTION. */
  key: string;
  /** A digest that changes with any edit. */
  version: string;
  /** A digest that changes only with what the learner sees before answering. */
  wording: string;
  question: Question;
}

export interface SyllabusLesson {
  name: string;
  title: string;
  /** The keys of its questions. */
  keys: string[];
}

export interface Syllabus {
  lessons: SyllabusLesson[];
  /** The current version of each question, by its key. */
  questions: Map<string, QuestionVersion>;
  challenges: Map<string, Challenge>;
}

export const lessonOf = (key: string): string => key.slice(0, key.indexOf("/"));

/** The keys of the questions that count towards a grade. Predictions are guesses, so they do not. */
export function gradedKeys(syllabus: Syllabus, lesson: SyllabusLesson): string[] {
  return lesson.keys.filter((key) => syllabus.questions.get(key)?.question.type !== "prediction");
}

export function challengesIn(examples: string): Syllabus["challenges"] {
  return new Map(loadChallenges(examples).map((challenge) => [challenge.name, challenge]));
}

function versionOf(lesson: string, question: Question): QuestionVersion {
  const key = `${lesson}/${question.id}`;
  return { key, question, wording: wordingOf(question), version: digest([key, question]).slice(0, 16) };
}

export function loadSyllabus({ content, examples }: Folders): Syllabus {
  const lessons: SyllabusLesson[] = [];
  const questions: Syllabus["questions"] = new Map();
  for (const { name, title, text, file } of lessonTexts(content)) {
    const versions = questionsIn(text, file).map((question) => versionOf(name, question));
    for (const version of versions) questions.set(version.key, version);
    lessons.push({ name, title, keys: versions.map(({ key }) => key) });
  }
  return { lessons, questions, challenges: challengesIn(examples) };
}
