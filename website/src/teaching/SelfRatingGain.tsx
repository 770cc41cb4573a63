// Compares how the students rated their own knowledge before the course and after it.
import { FEWEST_RESPONSES } from "@runner/protocol/limits";
import type { FeedbackReport } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { ChartCard } from "./ChartCard";
import { ratingChart } from "./charts";
import { countOf } from "./countOf";
import styles from "./Teaching.module.css";

const withSign = (value: number): string => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

export function SelfRatingGain({ rating }: { rating: FeedbackReport["selfRating"] }): ReactNode {
  const { paired, start, end, gain } = rating;
  const whoRated = `${countOf(paired, "student")} rated themselves both before and after`;
  if (!gain) {
    return (
      <p className="aside">
        So far {whoRated}. The gain is shown once {FEWEST_RESPONSES} have.
      </p>
    );
  }
  const rows = start.map((before, index) => [String(index + 1), String(before), String(end[index])]);
  return (
    <>
      <p>
        {whoRated}. The mean gain is <strong>{withSign(gain.value)}</strong> on a scale of 10, with a 95% interval from{" "}
        {withSign(gain.low)} to {withSign(gain.high)}.
      </p>
      <div className={styles.cards}>
        <ChartCard
          title="Before and after"
          chart={ratingChart(start, end)}
          numbers={[["Rating", "Before", "After"], ...rows]}
        />
      </div>
    </>
  );
}
