import { type Challenge, loadChallenges } from "../experiments/challenges";
import { type Folders, lessonTexts } from "../experiments/lessons";
import { questionsIn, wordingOf } from "../experiments/questions";
import type { Question } from "../protocol/quizzes";
import { digest } from "../toolchains/pinned";

export interface QuestionVersion {
  key: string;
  /** Changes with any edit, where the `wording` changes only with what the learner sees. */
  version: string;
  wording: string;
  question: Question;
}

/** What is being taught, as the files have it now. */
export interface Syllabus {
  lessons: { name: string; title: string; keys: string[] }[];
  questions: Map<string, QuestionVersion>;
  challenges: Map<string, Challenge>;
}

export const lessonOf = (key: string): string => key.slice(0, key.indexOf("/"));

export const challengesIn = (examples: string): Syllabus["challenges"] =>
  new Map(loadChallenges(examples).map((challenge) => [challenge.name, challenge]));

export function loadSyllabus({ content, examples }: Folders): Syllabus {
  const questions: Syllabus["questions"] = new Map();
  const lessons = lessonTexts(content).map(({ name, title, text, file }) => {
    const keys = questionsIn(text, file).map((question) => {
      const key = `${name}/${question.id}`;
      questions.set(key, {
        key,
        question,
        wording: wordingOf(question),
        version: digest([key, question]).slice(0, 16),
      });
      return key;
    });
    return { name, title, keys };
  });
  return { lessons, questions, challenges: challengesIn(examples) };
}
