// Reads the quiz questions in a lesson, and turns their Markdown into HTML.
import { fromMarkdown } from "mdast-util-from-markdown";
import { micromark } from "micromark";
import { visit } from "unist-util-visit";
import { Question } from "../protocol/quizzes";
import { withoutAnswer } from "../quizzes/withoutAnswer";
import { digest } from "../toolchains/pinned";
import { readYaml } from "./authoring";

/** Markdown as HTML. Any HTML in it stays text. */
export const blockHtml = (markdown: string): string => micromark(markdown);

/** The same for one paragraph, without the `<p>` around it. */
export function inlineHtml(markdown: string): string {
  const oneLine = markdown.trim().replace(/\s*\n\s*/g, " ");
  return blockHtml(oneLine).replace(/^<p>|<\/p>$/g, "");
}

/** A quiz block's question, with its texts as HTML. */
export function readQuestion(yaml: string, file: string, firstLine: number): Question {
  const { value } = readYaml(Question, yaml, file, firstLine);
  const question = inlineHtml(value.question);
  if (value.type === "number") return { ...value, question, why: inlineHtml(value.why) };
  const options = value.options.map((option) => ({
    ...option,
    text: inlineHtml(option.text),
    why: inlineHtml(option.why),
  }));
  return { ...value, question, options };
}

export function questionsIn(lesson: string, file: string): Question[] {
  const questions: Question[] = [];
  visit(fromMarkdown(lesson), "code", ({ lang, value, position }) => {
    if (lang === "quiz") questions.push(readQuestion(value, file, (position?.start.line ?? 0) + 1));
  });
  return questions;
}

/** A short hash of what a learner sees of a question. It gives nothing of the answer away. */
export const wordingOf = (question: Question): string => digest(withoutAnswer(question)).slice(0, 12);
