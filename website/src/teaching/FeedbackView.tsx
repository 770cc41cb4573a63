import { FEWEST_RESPONSES } from "@runner/protocol/limits";
import type { FeedbackReport, Mean } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { useApi } from "../api/useApi";
import { WhenLoaded } from "../forms/WhenLoaded";
import { ChartCard } from "./ChartCard";
import { barChart, countScale, ratingChart } from "./charts";
import { counted, type Teaching } from "./teaching";
import styles from "./Teaching.module.css";

const signed = (value: number): string => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
const describe = ({ value, count }: Mean): string => `${value.toFixed(1)}, from ${counted(count, "rating")}`;

function Gain({ rating: { paired, start, end, gain } }: { rating: FeedbackReport["selfRating"] }): ReactNode {
  const who = `${counted(paired, "student")} rated themselves both before and after`;
  if (!gain)
    return (
      <p className="aside">
        So far {who}. The gain is shown once {FEWEST_RESPONSES} have.
      </p>
    );
  return (
    <>
      <p>
        {who}. The mean gain is <strong>{signed(gain.value)}</strong> on a scale of 10, with a 95% interval from{" "}
        {signed(gain.low)} to {signed(gain.high)}.
      </p>
      <div className={styles.cards}>
        <ChartCard
          title="Before and after"
          chart={ratingChart(start, end)}
          numbers={[["Rating", "Before", "After"], ...start.map((count, at) => [at + 1, count, end[at]].map(String))]}
        />
      </div>
    </>
  );
}

function Lessons({ lessons }: { lessons: FeedbackReport["lessons"] }): ReactNode {
  const card = (aspect: "depth" | "clarity", title: string, slot: number): ReactNode => {
    const rated = lessons.flatMap((lesson) => (lesson[aspect] ? [{ label: lesson.title, mean: lesson[aspect] }] : []));
    const bars = rated.map(({ label, mean }) => ({
      label,
      slot,
      value: mean.value,
      interval: mean,
      tip: describe(mean),
    }));
    return (
      bars.length > 0 && (
        <ChartCard
          title={title}
          chart={barChart(countScale("Mean rating", 10), bars, "Whiskers are 95% intervals.")}
          numbers={[["Lesson", "Mean"], ...bars.map(({ label, tip }) => [label, tip])]}
        />
      )
    );
  };
  const few = lessons
    .filter(({ responses }) => responses < FEWEST_RESPONSES)
    .map(({ title, responses }) => `${title} (${responses})`);
  return (
    <>
      <p className="aside">
        A lesson’s feedback is shown once {FEWEST_RESPONSES} students have given some, so that none has a name.
        {few.length > 0 && ` Still short: ${few.join(", ")}.`}
      </p>
      <div className={styles.cards}>
        {card("depth", "Depth", 1)}
        {card("clarity", "Clarity", 2)}
        {lessons.map(
          ({ name, title, comments }) =>
            comments.length > 0 && (
              <section key={name} className={styles.card}>
                <h3>Comments on {title}</h3>
                <ul className={styles.comments} tabIndex={0}>
                  {comments.map((comment, at) => (
                    <li key={at}>{comment}</li>
                  ))}
                </ul>
              </section>
            ),
        )}
      </div>
    </>
  );
}

export function FeedbackView({ path }: Teaching): ReactNode {
  return (
    <WhenLoaded from={useApi<FeedbackReport>(`${path}/feedback`)}>
      {({ selfRating, lessons }) => (
        <>
          <h2>What they think they know</h2>
          <Gain rating={selfRating} />
          <h2>What they think of the lessons</h2>
          <Lessons lessons={lessons} />
        </>
      )}
    </WhenLoaded>
  );
}
