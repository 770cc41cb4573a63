// Draws a submission's speed-up and its interval, on a logarithmic line with the original and the two goals.
import type { Timing } from "@runner/protocol/grades";
import type { ReactNode } from "react";
import styles from "./Challenge.module.css";

/** The line goes on by this factor beyond the last mark at each end. */
const MARGIN_FACTOR = 1.25;

export function SpeedupMeter({ timing }: { timing: Timing }): ReactNode {
  const { speedup, low, high, pass, stretch } = timing;
  const from = Math.min(low, 1) / MARGIN_FACTOR;
  const to = Math.max(high, stretch) * MARGIN_FACTOR;
  const percentAlong = (factor: number): number => (100 * Math.log(factor / from)) / Math.log(to / from);
  return (
    <div className={styles.meter} aria-hidden>
      {Object.entries({ original: 1, pass, stretch }).map(([name, factor]) => (
        <span key={name} data-goal={name} style={{ left: `${percentAlong(factor)}%` }}>
          {name} {factor}x
        </span>
      ))}
      <i style={{ left: `${percentAlong(low)}%`, right: `${100 - percentAlong(high)}%` }} />
      <b style={{ left: `${percentAlong(speedup)}%` }} />
    </div>
  );
}
