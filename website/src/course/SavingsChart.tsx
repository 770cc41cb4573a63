// Draws each published saving as a bar, above a bar for the saving that each of our toolchains gave.
import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import styles from "./DoesItHold.module.css";
import { formatPercent, type PublishedRow, type Saving, toolchainsIn } from "./savings";
import { TechniqueLink } from "./TechniqueLink";

/** The axis ends at a saving of 100%. It starts at a multiple of the step, and a bar is cut off below the lowest start. */
const AXIS = { end: 100, lowestStart: -100, step: 25 };
/** Grey, among the series colours in css/tokens.css. */
const PUBLISHED_SERIES = 7;

function axisStartFor(rows: PublishedRow[]): number {
  const published = rows.map(({ saving }) => saving);
  const intervalStarts = rows.flatMap(({ ours }) => ours).map(({ low }) => low);
  const lowest = Math.min(0, ...published, ...intervalStarts);
  return Math.max(AXIS.lowestStart, Math.floor(lowest / AXIS.step) * AXIS.step);
}

interface BarProps {
  label: string;
  series: number;
  axisStart: number;
  saving: number;
  /** A published saving has none. */
  interval?: Pick<Saving, "low" | "high">;
}

function Bar({ label, series, axisStart, saving, interval }: BarProps): ReactNode {
  const positionOf = (value: number): number =>
    (100 * (Math.max(axisStart, value) - axisStart)) / (AXIS.end - axisStart);
  const between = (a: number, b: number): CSSProperties => ({
    left: `${positionOf(Math.min(a, b))}%`,
    width: `${Math.abs(positionOf(b) - positionOf(a))}%`,
  });
  return (
    <div className={styles.bar} style={{ "--tint": `var(--series-${series})` } as CSSProperties}>
      <span>{label}</span>
      <div>
        <i className={styles.zero} style={between(0, 0)} />
        <i className={clsx(styles.saving, !interval && styles.theirs)} style={between(0, saving)} />
        {interval && <i className={styles.interval} style={between(interval.low, interval.high)} />}
      </div>
      <b>{formatPercent(saving)}</b>
    </div>
  );
}

export function SavingsChart({ rows }: { rows: PublishedRow[] }): ReactNode {
  const toolchains = toolchainsIn(rows);
  const axisStart = axisStartFor(rows);
  const places = [...new Set(rows.map(({ place }) => place))].join(" and ");
  return (
    <figure className={styles.chart} aria-label="Time saved, as published and as measured">
      <figcaption>
        <strong>Share of the time saved.</strong> Ours were recorded on {places}, and the whiskers are 95% intervals.
      </figcaption>
      {rows.map((row) => (
        <div key={row.technique + row.by} className={styles.row}>
          <p>
            <TechniqueLink row={row} />
            <small>
              {row.by}
              {row.outdated && " · ours is stale"}
            </small>
          </p>
          <div>
            <Bar label="Published" series={PUBLISHED_SERIES} axisStart={axisStart} saving={row.saving} />
            {row.ours.map(({ toolchain, saving, low, high }) => (
              <Bar
                key={toolchain}
                label={toolchain}
                series={1 + toolchains.indexOf(toolchain)}
                axisStart={axisStart}
                saving={saving}
                interval={{ low, high }}
              />
            ))}
          </div>
        </div>
      ))}
    </figure>
  );
}
