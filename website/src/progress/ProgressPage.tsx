import Link from "@docusaurus/Link";
import { useLocation } from "@docusaurus/router";
import { passes } from "@runner/statistics/grades";
import { type ReactNode, useEffect, useState } from "react";
import { SignInLink } from "../account/SignInLink";
import { IS_COURSE, useSession } from "../api/session";
import { GradeBadge } from "../challenge/GradeBadge";
import { useBestResults } from "../challenge/useBestResults";
import { describeScore, useAssignments } from "../course/assignments";
import type { Outline, QuestionList } from "../course/outline";
import { DataTable } from "../forms/DataTable";
import { formatDate } from "../forms/dates";
import { Page } from "../ui/Page";
import { isAnswer, isReply, type Standing, standingOf } from "../quiz/questionState";
import { readStored, useStored, useStoredView } from "../storage/stored";
import { sync } from "../sync/sync";
import styles from "./Progress.module.css";
import { isRating, SelfRating } from "./SelfRating";

function Assignments({ outline }: { outline: Outline }): ReactNode {
  const assignments = useAssignments();
  const [now] = useState(() => Date.now());
  const several = new Set(assignments.map(({ className }) => className)).size > 1;
  const pages = { lesson: outline.parts.flatMap(({ lessons }) => lessons), challenge: outline.challenges };
  if (assignments.length === 0) return null;
  return (
    <>
      <h2>Assigned to you</h2>
      <DataTable label="Assignments" headings={["Work", "Due", "Points"]}>
        {assignments.map(({ kind, name, title, className, due, points, score }, at) => (
          <tr key={at}>
            <th scope="row">
              <Link to={pages[kind].find((page) => page.name === name)?.path}>{title}</Link>
              <small>{several ? `${kind}, ${className}` : kind}</small>
            </th>
            <td>
              {due === null ? "Any time" : formatDate(due)}{" "}
              {due !== null && due < now && ["none", "started"].includes(score.state) && (
                <span className="mark" data-tone="bad">
                  Overdue
                </span>
              )}
            </td>
            <td>{describeScore(score, points)}</td>
          </tr>
        ))}
      </DataTable>
    </>
  );
}

function Ratings(): ReactNode {
  const [start] = useStored("rating:start", isRating);
  const [end] = useStored("rating:end", isRating);
  return (
    <>
      <h2>Your own rating</h2>
      <div className={styles.card}>
        <SelfRating moment="start" />
        <SelfRating moment="end" />
        {start && end && (
          <p role="status">
            From {start} to {end}:{" "}
            {end === start ? "no change" : `${end > start ? "up" : "down"} ${Math.abs(end - start)}`}.
          </p>
        )}
      </div>
    </>
  );
}

export default function ProgressPage({ outline, questions }: { outline: Outline; questions: QuestionList }): ReactNode {
  const session = useSession();
  const standings = useBestResults();
  // The counts come from this browser's storage, which another browser's answers reach only by a sync.
  const visit = useLocation().key;
  useEffect(() => void (IS_COURSE && sync()), [visit]);
  const states = useStoredView<Record<string, Standing["state"][]>>(() => {
    const stateOf = (lesson: string, asked: QuestionList[string][number]): Standing["state"] => {
      const key = `${lesson}/${asked.question.id}`;
      return standingOf(asked, readStored(`answer:${key}`, isAnswer), readStored(`marked:${key}`, isReply)).state;
    };
    return Object.fromEntries(
      Object.entries(questions).map(([name, all]) => [name, all.map((asked) => stateOf(name, asked))]),
    );
  }, {});
  const count = (names: string[], ...wanted: Standing["state"][]): number =>
    names.flatMap((name) => states[name] ?? []).filter((state) => wanted.includes(state)).length;
  const total = (names: string[]): number => names.flatMap((name) => questions[name] ?? []).length;
  const missed = outline.parts
    .flatMap(({ lessons }) => lessons)
    .flatMap((lesson) =>
      (questions[lesson.name] ?? []).flatMap(({ question }, at) =>
        ["incorrect", "changed", "lost"].includes(states[lesson.name]?.[at] ?? "") ? [{ lesson, question }] : [],
      ),
    );

  return (
    <Page title="Your progress">
      {IS_COURSE && session && !session.account && (
        <p className="banner">
          This is kept in this browser. <SignInLink /> and it goes with you.
        </p>
      )}
      <Assignments outline={outline} />

      <h2>The course</h2>
      <DataTable label="Progress by part" headings={["Part", "Questions answered", "Right", "Challenges passed"]}>
        {outline.parts.map(({ title, lessons }) => {
          const names = lessons.map(({ name }) => name);
          const tried = count(names, "correct", "incorrect", "sending", "sign-in");
          const challenges = outline.challenges.filter(({ lesson }) => names.includes(lesson)).map(({ name }) => name);
          const passed = standings.filter(({ challenge, grade }) => challenges.includes(challenge) && passes(grade));
          return (
            <tr key={title}>
              <th scope="row">{title}</th>
              <td className={styles.share}>
                <progress value={tried} max={total(names) || 1} aria-label={title} /> {tried} of {total(names)}
              </td>
              <td>{count(names, "correct")}</td>
              <td>{challenges.length > 0 && `${passed.length} of ${challenges.length}`}</td>
            </tr>
          );
        })}
      </DataTable>

      <h2>Worth revisiting</h2>
      {missed.length === 0 && standings.every(({ grade }) => passes(grade)) && (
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
          const best = standings.find(({ challenge, grade }) => challenge === name && !passes(grade));
          return (
            best && (
              <li key={name}>
                <Link to={path}>{title}</Link>
                <div>
                  <GradeBadge {...best} />
                </div>
              </li>
            )
          );
        })}
      </ul>
      <Ratings />
    </Page>
  );
}
