import { readYaml } from "../../runner/src/experiments/authoring";
import { Question } from "../../runner/src/protocol/quizzes";
import { inlineHtml } from "./highlight";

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
