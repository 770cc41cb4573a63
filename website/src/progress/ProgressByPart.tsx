// The table of the questions answered and the challenges passed, in each part of the course.
import type { BestResult } from "@runner/protocol/learning";
import { isPassing } from "@runner/statistics/grades";
import type { ReactNode } from "react";
import { challengesOf, type Outline } from "../course/outline";
import { DataTable } from "../forms/DataTable";
import type { QuestionsByLesson, QuestionState } from "../quiz/questionState";
import styles from "./Progress.module.css";
import type { QuestionStates } from "./useQuestionStates";

const ANSWERED: QuestionState[] = ["correct", "incorrect", "sending", "sign-in"];

interface Props {
  outline: Outline;
  questions: QuestionsByLesson;
  states: QuestionStates;
  bestResults: BestResult[];
}

export function ProgressByPart({ outline, questions, states, bestResults }: Props): ReactNode {
  const hasPassed = (name: string): boolean =>
    bestResults.some(({ challenge, grade }) => challenge === name && isPassing(grade));
  return (
    <>
      <h2>The course</h2>
      <DataTable label="Progress by part" headings={["Part", "Questions answered", "Right", "Challenges passed"]}>
        {outline.parts.map(({ title, lessons }) => {
          const total = lessons.flatMap(({ name }) => questions[name] ?? []).length;
          const partStates = lessons.flatMap(({ name }) => states[name] ?? []);
          const answered = partStates.filter((state) => ANSWERED.includes(state)).length;
          const right = partStates.filter((state) => state === "correct").length;
          const challenges = challengesOf(outline, lessons);
          const passed = challenges.filter(({ name }) => hasPassed(name));
          return (
            <tr key={title}>
              <th scope="row">{title}</th>
              <td className={styles.share}>
                <progress value={answered} max={total || 1} aria-label={title} /> {answered} of {total}
              </td>
              <td>{right}</td>
              <td>{challenges.length > 0 && `${passed.length} of ${challenges.length}`}</td>
            </tr>
          );
        })}
      </DataTable>
    </>
  );
}
