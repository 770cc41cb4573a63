// Lists the questions that need another answer, and the challenges that have been tried but not passed.
import Link from "@docusaurus/Link";
import type { BestResult } from "@runner/protocol/learning";
import { isPassing } from "@runner/statistics/grades";
import type { ReactNode } from "react";
import { GradeBadge } from "../challenge/GradeBadge";
import { lessonsOf, type Outline } from "../course/outline";
import type { QuestionsByLesson, QuestionState } from "../quiz/questionState";
import styles from "./Progress.module.css";
import type { QuestionStates } from "./useQuestionStates";

const NEEDS_ANOTHER_ANSWER: QuestionState[] = ["incorrect", "changed", "lost"];

interface Props {
  outline: Outline;
  questions: QuestionsByLesson;
  states: QuestionStates;
  bestResults: BestResult[];
}

export function WorthRevisiting({ outline, questions, states, bestResults }: Props): ReactNode {
  const missed = [];
  for (const lesson of lessonsOf(outline)) {
    for (const [index, { question }] of (questions[lesson.name] ?? []).entries()) {
      const state = states[lesson.name]?.[index] ?? "open";
      if (NEEDS_ANOTHER_ANSWER.includes(state)) missed.push({ lesson, question });
    }
  }
  const notPassed = bestResults.filter(({ grade }) => !isPassing(grade));
  return (
    <>
      <h2>Worth revisiting</h2>
      {missed.length === 0 && notPassed.length === 0 && (
        <p className="aside">A question that you get wrong is listed here until you get it right.</p>
      )}
      <ul className={styles.missed}>
        {missed.map(({ lesson, question }) => (
          <li key={`${lesson.name}/${question.id}`}>
            <Link to={`${lesson.path}#question-${question.id}`}>{lesson.title}</Link>
            <div dangerouslySetInnerHTML={{ __html: question.question }} />
          </li>
        ))}
        {outline.challenges.map(({ name, path, title }) => {
          const best = notPassed.find(({ challenge }) => challenge === name);
          if (!best) return null;
          return (
            <li key={name}>
              <Link to={path}>{title}</Link>
              <div>
                <GradeBadge {...best} />
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}
