// Shows one question with the first answers that a class gave to it, as a bar for each answer.
import type { Answer, Question } from "@runner/protocol/quizzes";
import type { QuestionReport } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { countOf } from "./countOf";
import styles from "./Teaching.module.css";

type AnswerCount = QuestionReport["answers"][number];

const MOST_OTHER_ANSWERS = 12;
const MARK_SYMBOLS: Record<AnswerCount["mark"], string> = { correct: "✓", incorrect: "✗", skipped: "–" };

/** Only the lesson's own texts are HTML. What a student sent is a number, or picks among those texts. */
function answerHtml(question: Question, answer: Answer): string {
  if ("skipped" in answer) return "Skipped";
  if ("value" in answer) return String(Number(answer.value));
  const chosen = "options" in question ? question.options.filter(({ id }) => answer.chosen.includes(id)) : [];
  return chosen.map(({ text }) => text).join("<br>") || "Nothing";
}

function correctAnswerTo(question: Question): Answer {
  if (question.type === "number") return { value: question.answer };
  return { chosen: question.options.filter(({ correct }) => correct).map(({ id }) => id) };
}

const totalStudents = (answers: AnswerCount[]): number => answers.reduce((total, { students }) => total + students, 0);

export function QuestionCard({ report: { question, current, answers } }: { report: QuestionReport }): ReactNode {
  const total = totalStudents(answers);
  const percentOf = (students: number): number => (total === 0 ? 0 : (100 * students) / total);
  // The correct answer always comes first, and stands for every number that was within the tolerance.
  const correct: AnswerCount = {
    answer: correctAnswerTo(question),
    mark: "correct",
    students: totalStudents(answers.filter(({ mark }) => mark === "correct")),
  };
  const others = answers.filter(({ mark }) => mark !== "correct");
  const shown = [correct, ...others.slice(0, MOST_OTHER_ANSWERS)];
  const rarer = others.slice(MOST_OTHER_ANSWERS);
  return (
    <section className={styles.card}>
      <span className="eyebrow">
        {question.type === "prediction" ? "Prediction" : "Question"}
        {!current && ", as it was before an edit"} · {countOf(total, "answer")}
      </span>
      <h3 dangerouslySetInnerHTML={{ __html: question.question }} />
      <ul className={styles.answers}>
        {shown.map(({ answer, mark, students }, index) => (
          <li key={index} data-mark={mark} style={{ backgroundSize: `${percentOf(students)}% 100%` }}>
            <b role="img" aria-label={mark}>
              {MARK_SYMBOLS[mark]}
            </b>
            <span dangerouslySetInnerHTML={{ __html: answerHtml(question, answer) }} />
            <strong>{students}</strong>
          </li>
        ))}
      </ul>
      {rarer.length > 0 && <p className="aside">And {countOf(totalStudents(rarer), "rarer answer")}.</p>}
    </section>
  );
}
