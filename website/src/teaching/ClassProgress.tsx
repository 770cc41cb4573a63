import Link from "@docusaurus/Link";
import type { Dashboard } from "@runner/protocol/teaching";
import { type ReactNode, useState } from "react";
import { useApi } from "../api/useApi";
import { describeScore } from "../course/assignments";
import { DataTable } from "../forms/DataTable";
import { WhenLoaded } from "../forms/WhenLoaded";
import { ChartCard } from "./ChartCard";
import { barChart, countScale } from "./charts";
import { Gradebooks } from "./Gradebooks";
import { counted, type Teaching } from "./teaching";
import styles from "./Teaching.module.css";
import { usePaged } from "./usePaged";

function Charts({ dashboard: { students, assignments, lessons } }: { dashboard: Dashboard }): ReactNode {
  const done = assignments.map(({ title }, at) => ({
    title,
    count: students.filter(({ scores }) => scores[at]?.state === "done").length,
  }));
  const hardest = lessons
    .map(({ title }, at) => {
      const sum = (part: "tried" | "right"): number => students.reduce((all, each) => all + (each[part][at] ?? 0), 0);
      return { title, tried: sum("tried"), share: Math.round((100 * sum("right")) / sum("tried")) };
    })
    .filter(({ tried }) => tried > 0)
    .sort((a, b) => a.share - b.share)
    .slice(0, 8);
  return (
    <div className={styles.cards}>
      {done.length > 0 && (
        <ChartCard
          title="Assignments finished"
          chart={barChart(
            countScale("Students", students.length),
            done.map(({ title, count }) => ({ label: title, value: count, slot: 1, tip: counted(count, "student") })),
            `Of ${counted(students.length, "student")}.`,
          )}
          numbers={[["Assignment", "Students"], ...done.map(({ title, count }) => [title, String(count)])]}
        />
      )}
      {hardest.length > 0 && (
        <ChartCard
          title="The hardest lessons"
          chart={barChart(
            countScale("Right at the first try (%)", 100),
            hardest.map(({ title, share, tried }) => ({
              label: title,
              value: share,
              slot: 0,
              tip: `${share}% of ${counted(tried, "answer")}`,
            })),
            "Without predictions.",
          )}
          numbers={[
            ["Lesson", "Right", "Answers"],
            ...hardest.map(({ title, share, tried }) => [title, `${share}%`, String(tried)]),
          ]}
        />
      )}
    </div>
  );
}

function Students({ dashboard, linkTo }: { dashboard: Dashboard } & Pick<Teaching, "linkTo">): ReactNode {
  const { assignments, lessons } = dashboard;
  const [view, setView] = useState(assignments.length > 0 ? "By assignment" : "By lesson");
  const { shown, finder, pager } = usePaged(dashboard.students);
  const byLesson = view === "By lesson";
  const headings = byLesson
    ? lessons.map(({ name, title }) => (
        <Link key={name} to={linkTo("Questions", { lesson: name })}>
          {title}
        </Link>
      ))
    : assignments.map(({ title }) => title);
  return (
    <>
      <div className={`line ${styles.filters}`}>
        <div className="segmented" role="group" aria-label="View">
          {["By assignment", "By lesson"].map((each) => (
            <button key={each} type="button" aria-pressed={each === view} onClick={() => setView(each)}>
              {each}
            </button>
          ))}
        </div>
        {finder}
      </div>
      <DataTable label="Students' progress" dense={byLesson} headings={["Student", ...headings]}>
        {shown.map(({ id, name, email, tried, right, scores }) => (
          <tr key={id}>
            <th scope="row">
              <Link to={linkTo("Submissions", { student: String(id) })}>{name}</Link>
              <small>{email}</small>
            </th>
            {byLesson
              ? lessons.map(({ name, questions }, at) => (
                  <td key={name} className={styles.cell} data-done={tried[at] === questions && questions > 0}>
                    {tried[at] ? `${right[at]}/${tried[at]}` : ""}
                  </td>
                ))
              : scores.map((score, at) => (
                  <td key={at} className={styles.score} data-state={score.state}>
                    {describeScore(score, assignments[at]?.points ?? 0)}
                  </td>
                ))}
          </tr>
        ))}
      </DataTable>
      {byLesson && <p className="aside">Right at the first try, out of those answered. A finished lesson is shaded.</p>}
      {pager}
    </>
  );
}

export function ClassProgress({ path, linkTo }: Teaching): ReactNode {
  const progress = useApi<Dashboard>(`${path}/progress`);
  return (
    <WhenLoaded from={progress}>
      {(dashboard) =>
        dashboard.students.length === 0 ? (
          <p>
            No student has joined yet. The class code and the roster are under{" "}
            <Link className="inline-link" to={linkTo("People")}>
              People
            </Link>
            .
          </p>
        ) : (
          <>
            <Gradebooks dashboard={dashboard} path={path} reload={progress.reload} />
            <h2>{counted(dashboard.students.length, "student")}</h2>
            <Students dashboard={dashboard} linkTo={linkTo} />
            <Charts dashboard={dashboard} />
          </>
        )
      }
    </WhenLoaded>
  );
}
