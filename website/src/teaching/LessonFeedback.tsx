// Charts the students' ratings of each lesson, and lists their comments.
import { FEWEST_RESPONSES } from "@runner/protocol/limits";
import type { FeedbackReport } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { ChartCard } from "./ChartCard";
import { type Bar, barChart, countScale } from "./charts";
import { countOf } from "./countOf";
import styles from "./Teaching.module.css";

type Lessons = FeedbackReport["lessons"];

const ASPECTS = {
  depth: { title: "Depth", slot: 1 },
  clarity: { title: "Clarity", slot: 2 },
};

function MeanRatings({ lessons, aspect }: { lessons: Lessons; aspect: keyof typeof ASPECTS }): ReactNode {
  const { title, slot } = ASPECTS[aspect];
  const bars: Bar[] = [];
  for (const lesson of lessons) {
    const mean = lesson[aspect];
    if (!mean) continue;
    const tip = `${mean.value.toFixed(1)}, from ${countOf(mean.count, "rating")}`;
    bars.push({ label: lesson.title, slot, value: mean.value, interval: mean, tip });
  }
  if (bars.length === 0) return null;
  const chart = barChart(countScale("Mean rating", 10), bars, "Whiskers are 95% intervals.");
  const rows = bars.map(({ label, tip }) => [label, tip]);
  return <ChartCard title={title} chart={chart} numbers={[["Lesson", "Mean"], ...rows]} />;
}

export function LessonFeedback({ lessons }: { lessons: Lessons }): ReactNode {
  const withTooFew = lessons
    .filter(({ responses }) => responses < FEWEST_RESPONSES)
    .map(({ title, responses }) => `${title} (${responses})`);
  const withComments = lessons.filter(({ comments }) => comments.length > 0);
  return (
    <>
      <p className="aside">
        A lesson’s feedback is shown once {FEWEST_RESPONSES} students have given some, so that none has a name.
        {withTooFew.length > 0 && ` Still short: ${withTooFew.join(", ")}.`}
      </p>
      <div className={styles.cards}>
        <MeanRatings lessons={lessons} aspect="depth" />
        <MeanRatings lessons={lessons} aspect="clarity" />
        {withComments.map(({ name, title, comments }) => (
          <section key={name} className={styles.card}>
            <h3>Comments on {title}</h3>
            <ul className={styles.comments} tabIndex={0}>
              {comments.map((comment, index) => (
                <li key={index}>{comment}</li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </>
  );
}
