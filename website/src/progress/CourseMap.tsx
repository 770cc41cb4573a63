import Link from "@docusaurus/Link";
import type { Lesson, Part } from "@runner/protocol/lessons";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useAnswered } from "../quiz/useAnswer";
import styles from "./CourseMap.module.css";
import { SelfRating } from "./SelfRating";

/** Every lesson, and how far the learner has got. A lesson is done when all of its questions have been tried. */
export function CourseMap({ parts }: { parts: Part[] }): ReactNode {
  const lessons = parts.flatMap((part) => part.lessons);
  const answered = useAnswered(lessons.flatMap(({ questions }) => questions));
  const tried = ({ questions }: Lesson): number => questions.filter((key) => answered.has(key)).length;
  const isDone = (lesson: Lesson): boolean => tried(lesson) === lesson.questions.length && tried(lesson) > 0;
  const done = lessons.filter(isDone).length;
  const open = lessons.filter((lesson) => !isDone(lesson));
  const next = open.find((lesson) => tried(lesson) > 0) ?? open[0];
  return (
    <nav className={clsx("wide", styles.map)} aria-label="The course">
      <div className={styles.progress}>
        {next && (
          <Link className={styles.next} to={next.path}>
            {answered.size > 0 ? "Continue" : "Start"}: {next.title}
          </Link>
        )}
        <progress value={done} max={lessons.length} aria-label="Lessons done" />
        <span>
          {done} of {lessons.length} lessons done
        </span>
      </div>
      <div className={styles.progress} data-without-script="hide">
        <SelfRating moment={open.length === 0 ? "end" : "start"} />
      </div>
      <div className={styles.parts}>
        {parts.map((part) => (
          <div key={part.title}>
            <h3 className="eyebrow">{part.title}</h3>
            <ol>
              {part.lessons.map((lesson) => (
                <li key={lesson.name} data-done={isDone(lesson)}>
                  <Link to={lesson.path}>
                    <b aria-hidden>{isDone(lesson) ? "✓" : lessons.indexOf(lesson) + 1}</b>
                    <strong>{lesson.title}</strong>
                    <small>
                      {isDone(lesson) ? "Done" : tried(lesson) > 0 && `${tried(lesson)} of ${lesson.questions.length}`}
                    </small>
                    <span>{lesson.description}</span>
                  </Link>
                </li>
              ))}
            </ol>
          </div>
        ))}
      </div>
    </nav>
  );
}
