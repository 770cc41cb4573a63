import type { ReactNode } from "react";
import styles from "./Chart.module.css";
import { type ChartModel, colourOf, fractionOf, GLYPHS, marginsOf, type Point, tickLabel } from "./model";

const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;

/** The chart as plain SVG, which is in the page's HTML. It needs no script and no known width. */
export function StillChart({ model }: { model: ChartModel }): ReactNode {
  const bars = model.kind === "bars";
  const [across, up] = bars ? [model.time, model.position] : [model.position, model.time];
  const x = (value: number): string => percent(fractionOf(across, value));
  const y = (value: number): string => percent(1 - fractionOf(up, value));
  const { l, r, t, b } = marginsOf(model);

  const bar = ({ name, position, time, low, high }: Point): ReactNode => (
    <g key={name}>
      <rect y={y(position - 0.25)} width={x(time)} height={percent(0.5 / up.ticks.length)} stroke="none" />
      <line x1={x(low)} x2={x(high)} y1={y(position)} y2={y(position)} stroke="var(--ink)" />
    </g>
  );
  const mark = (slot: number) =>
    function Mark({ name, position, time, low, high }: Point, index: number, points: Point[]): ReactNode {
      const next = points[index + 1];
      return (
        <g key={name}>
          {next && (
            <line
              x1={x(position)}
              y1={y(time)}
              x2={x(next.position)}
              y2={y(next.time)}
              strokeWidth={2}
              strokeDasharray={slot === 0 ? "6 4" : undefined}
            />
          )}
          <line x1={x(position)} x2={x(position)} y1={y(low)} y2={y(high)} />
          <text className={styles.marker} x={x(position)} y={y(time)}>
            {GLYPHS[slot]}
          </text>
        </g>
      );
    };

  return (
    <div className={styles.still} style={{ inset: `${t}px ${r}px ${b}px ${l}px` }}>
      <svg width="100%" height="100%">
        {across.ticks.map(({ at, text }) => (
          <g key={at}>
            {bars && <line className={styles.grid} x1={x(at)} x2={x(at)} y2="100%" />}
            <text x={x(at)} y="100%" dy={16} textAnchor="middle">
              {text}
            </text>
          </g>
        ))}
        {up.ticks.map(({ at, text }) => (
          <g key={at}>
            {!bars && <line className={styles.grid} x2="100%" y1={y(at)} y2={y(at)} />}
            <text y={y(at)} dx={-5} dy={4} textAnchor="end">
              {tickLabel(text)}
            </text>
          </g>
        ))}
        {model.series.map(({ family, slot, points }) => (
          <g key={family} fill={`var(${colourOf(slot)})`} stroke={`var(${colourOf(slot)})`}>
            {points.map(bars ? bar : mark(slot))}
          </g>
        ))}
        <text x="50%" y="100%" dy={38} textAnchor="middle">
          {across.title}
        </text>
        <svg y="50%" overflow="visible">
          <text transform="translate(-44) rotate(-90)" textAnchor="middle">
            {up.title}
          </text>
        </svg>
      </svg>
    </div>
  );
}
