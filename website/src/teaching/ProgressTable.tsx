// The table of each student's progress, with a column for each assignment or for each lesson.
import Link from "@docusaurus/Link";
import type { Dashboard } from "@runner/protocol/teaching";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { describeScore } from "../course/assignments";
import { DataTable } from "../forms/DataTable";
import type { ClassViewProps } from "./classView";
import { Pager } from "./Pager";
import { PersonSearch } from "./PersonSearch";
import styles from "./Teaching.module.css";
import { usePeopleList } from "./usePeopleList";

interface CellsProps {
  student: Dashboard["students"][number];
  dashboard: Dashboard;
}

function LessonCells({ student: { tried, right }, dashboard: { lessons } }: CellsProps): ReactNode {
  return lessons.map(({ name, questions }, index) => (
    <td key={name} className={styles.cell} data-done={questions > 0 && tried[index] === questions}>
      {tried[index] ? `${right[index]}/${tried[index]}` : ""}
    </td>
  ));
}

function AssignmentCells({ student: { scores }, dashboard: { assignments } }: CellsProps): ReactNode {
  return scores.map((score, index) => (
    <td key={index} className={styles.score} data-state={score.state}>
      {describeScore(score, assignments[index]?.points ?? 0)}
    </td>
  ));
}

interface Props extends Pick<ClassViewProps, "linkTo"> {
  dashboard: Dashboard;
}

export function ProgressTable({ dashboard, linkTo }: Props): ReactNode {
  const { assignments, lessons, students } = dashboard;
  const [byLesson, setByLesson] = useState(assignments.length === 0);
  const { shown, search, paging } = usePeopleList(students);
  const lessonHeadings = lessons.map(({ name, title }) => (
    <Link key={name} to={linkTo("Questions", { lesson: name })}>
      {title}
    </Link>
  ));
  const headings = byLesson ? lessonHeadings : assignments.map(({ title }) => title);
  const Cells = byLesson ? LessonCells : AssignmentCells;
  return (
    <>
      <div className={clsx("line", styles.filters)}>
        <div className="segmented" role="group" aria-label="View">
          <button type="button" aria-pressed={!byLesson} onClick={() => setByLesson(false)}>
            By assignment
          </button>
          <button type="button" aria-pressed={byLesson} onClick={() => setByLesson(true)}>
            By lesson
          </button>
        </div>
        <PersonSearch {...search} />
      </div>
      <DataTable label="Students' progress" dense={byLesson} headings={["Student", ...headings]}>
        {shown.map((student) => (
          <tr key={student.id}>
            <th scope="row">
              <Link to={linkTo("Submissions", { student: String(student.id) })}>{student.name}</Link>
              <small>{student.email}</small>
            </th>
            <Cells student={student} dashboard={dashboard} />
          </tr>
        ))}
      </DataTable>
      {byLesson && <p className="aside">Right at the first try, out of those answered. A finished lesson is shaded.</p>}
      <Pager {...paging} />
    </>
  );
}
