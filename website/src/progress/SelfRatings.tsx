// Shows the learner's ratings of their own knowledge before and after the course, and the change between them.
import type { ReactNode } from "react";
import styles from "./Progress.module.css";
import { SelfRating, useSelfRating } from "./SelfRating";

function describeChange(start: number, end: number): string {
  if (end === start) return "no change";
  return end > start ? `up ${end - start}` : `down ${start - end}`;
}

export function SelfRatings(): ReactNode {
  const [start] = useSelfRating("start");
  const [end] = useSelfRating("end");
  return (
    <>
      <h2>Your own rating</h2>
      <div className={styles.card}>
        <SelfRating moment="start" />
        <SelfRating moment="end" />
        {start && end && (
          <p role="status">
            From {start} to {end}: {describeChange(start, end)}.
          </p>
        )}
      </div>
    </>
  );
}
