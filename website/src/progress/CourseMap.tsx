// Lists every lesson on the course's first page, with how far the learner has got.
import Link from "@docusaurus/Link";
import type { Lesson, Part } from "@runner/protocol/lessons";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useAnswered } from "../quiz/useAnswer";
import styles from "./CourseMap.module.css";
import { SelfRating } from "./SelfRating";

function countTried(lesson: Lesson, answeredKeys: Set<string>): number {
  return lesson.questions.filter((key) => answeredKeys.has(key)).length;
}

/** A lesson is done when all of its questions have been tried, rightly or not. */
function isDone(lesson: Lesson, answeredKeys: Set<string>): boolean {
  return lesson.questions.length > 0 && lesson.questions.every((key) => answeredKeys.has(key));
}

function LessonEntry({
  lesson,
  number,
  answeredKeys,
}: {
  lesson: Lesson;
  number: number;
  answeredKeys: Set<string>;
}): ReactNode {
  const done = isDone(lesson, answeredKeys);
  const tried = countTried(lesson, answeredKeys);
  const progress = done ? "Done" : `${tried} of ${lesson.questions.length}`;
  return (
    <li data-done={done}>
      <Link to={lesson.path}>
        <b aria-hidden>{done ? "✓" : number}</b>
        <strong>{lesson.title}</strong>
        <small>{tried > 0 && progress}</small>
        <span>{lesson.description}</span>
      </Link>
    </li>
  );
}

export function CourseMap({ parts }: { parts: Part[] }): ReactNode {
  const lessons = parts.flatMap((part) => part.lessons);
  const answeredKeys = useAnswered(lessons.flatMap(({ questions }) => questions));
  const unfinished = lessons.filter((lesson) => !isDone(lesson, answeredKeys));
  const doneCount = lessons.length - unfinished.length;
  const started = unfinished.find((lesson) => countTried(lesson, answeredKeys) > 0);
  const next = started ?? unfinished[0];
  return (
    <nav className={clsx("wide", styles.map)} aria-label="The course">
      <div className={styles.progress}>
        {next && (
          <Link className={styles.next} to={next.path}>
            {answeredKeys.size > 0 ? "Continue" : "Start"}: {next.title}
          </Link>
        )}
        <progress value={doneCount} max={lessons.length} aria-label="Lessons done" />
        <span>
          {doneCount} of {lessons.length} lessons done
        </span>
      </div>
      <div className={styles.progress} data-without-script="hide">
        <SelfRating moment={unfinished.length === 0 ? "end" : "start"} />
      </div>
      <div className={styles.parts}>
        {parts.map((part) => (
          <div key={part.title}>
            <h3 className="eyebrow">{part.title}</h3>
            <ol>
              {part.lessons.map((lesson) => (
                <LessonEntry
                  key={lesson.name}
                  lesson={lesson}
                  number={lessons.indexOf(lesson) + 1}
                  answeredKeys={answeredKeys}
                />
              ))}
            </ol>
          </div>
        ))}
      </div>
    </nav>
  );
}
