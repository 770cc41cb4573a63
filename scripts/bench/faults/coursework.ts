// The work that the class is set: the course's own lessons, experiment and challenge.
import { foldersIn } from "../../../runner/src/cli/folders";
import { loadSyllabus, type QuestionVersion } from "../../../runner/src/course/syllabus";
import type { Challenge } from "../../../runner/src/experiments/challenges";
import type { Answer, Question } from "../../../runner/src/protocol/quizzes";
import { root } from "../../steps";

export interface Lesson {
  name: string;
  questions: QuestionVersion[];
}

export interface Coursework {
  /** It falls due before the restore, so work that the restore sent again would be late. */
  early: Lesson;
  later: Lesson;
  challenge: Challenge;
}

export function loadCoursework(): Coursework {
  const { questions, challenges } = loadSyllabus(foldersIn(root));
  const lesson = (name: string): Lesson => ({
    name,
    questions: [...questions.values()].filter(({ key }) => key.startsWith(`${name}/`)),
  });
  const challenge = challenges.get("large-orders") as Challenge;
  return { early: lesson("inlining"), later: lesson(challenge.lesson), challenge };
}

export function answerTo(question: Question, isCorrect: boolean): Answer {
  if (question.type === "number") return { value: question.answer + (isCorrect ? 0 : question.tolerance + 1) };
  const fitting = question.options.filter(({ correct }) => correct === isCorrect).map(({ id }) => id);
  return { chosen: isCorrect ? fitting : fitting.slice(0, 1) };
}
