// Charts a class's progress: how many students have finished each assignment, and which lessons they find hardest.
import type { Dashboard } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { ChartCard } from "./ChartCard";
import { barChart, countScale } from "./charts";
import { countOf } from "./countOf";
import styles from "./Teaching.module.css";

const HARDEST_LESSONS_SHOWN = 8;

interface Props {
  dashboard: Dashboard;
}

function FinishedAssignments({ dashboard: { students, assignments } }: Props): ReactNode {
  if (assignments.length === 0) return null;
  const bars = assignments.map(({ title }, index) => {
    const finished = students.filter(({ scores }) => scores[index]?.state === "done").length;
    return { label: title, value: finished, slot: 1, tip: countOf(finished, "student") };
  });
  const chart = barChart(countScale("Students", students.length), bars, `Of ${countOf(students.length, "student")}.`);
  const rows = bars.map(({ label, value }) => [label, String(value)]);
  return <ChartCard title="Assignments finished" chart={chart} numbers={[["Assignment", "Students"], ...rows]} />;
}

/** The lessons with the smallest share of right first answers, hardest first. */
function hardestLessons({ students, lessons }: Dashboard): { title: string; answers: number; percentRight: number }[] {
  const answered = [];
  for (const [index, { title }] of lessons.entries()) {
    let answers = 0;
    let right = 0;
    for (const student of students) {
      answers += student.tried[index] ?? 0;
      right += student.right[index] ?? 0;
    }
    if (answers > 0) answered.push({ title, answers, percentRight: Math.round((100 * right) / answers) });
  }
  return answered.sort((a, b) => a.percentRight - b.percentRight).slice(0, HARDEST_LESSONS_SHOWN);
}

function HardestLessons({ dashboard }: Props): ReactNode {
  const lessons = hardestLessons(dashboard);
  if (lessons.length === 0) return null;
  const bars = lessons.map(({ title, answers, percentRight }) => ({
    label: title,
    value: percentRight,
    slot: 0,
    tip: `${percentRight}% of ${countOf(answers, "answer")}`,
  }));
  const chart = barChart(countScale("Right at the first try (%)", 100), bars, "Without predictions.");
  const rows = lessons.map(({ title, answers, percentRight }) => [title, `${percentRight}%`, String(answers)]);
  return <ChartCard title="The hardest lessons" chart={chart} numbers={[["Lesson", "Right", "Answers"], ...rows]} />;
}

export function ProgressCharts({ dashboard }: Props): ReactNode {
  return (
    <div className={styles.cards}>
      <FinishedAssignments dashboard={dashboard} />
      <HardestLessons dashboard={dashboard} />
    </div>
  );
}
