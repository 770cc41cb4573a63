import Link from "@docusaurus/Link";
import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import styles from "./DoesItHold.module.css";
import type { PublishedRow, Saving } from "./outline";

const STEP = 25;
const signed = (percent: number): string => `${percent}%`.replace("-", "−");

function inWords({ saving, low, high, verdict }: Saving): string {
  return `${signed(saving)} (${signed(low)} to ${signed(high)})${verdict === "faster" ? "" : `, ${verdict}`}`;
}

/** Each published saving beside ours, as a chart and as a table. */
export function DoesItHold({ rows }: { rows: PublishedRow[] }): ReactNode {
  const toolchains = [...new Set(rows.flatMap(({ ours }) => ours.map(({ toolchain }) => toolchain)))];
  const lowest = Math.min(0, ...rows.flatMap(({ saving, ours }) => [saving, ...ours.map(({ low }) => low)]));
  const from = Math.max(-100, Math.floor(lowest / STEP) * STEP);
  const at = (percent: number): number => (100 * (Math.max(from, percent) - from)) / (100 - from);
  const span = (a: number, b: number): CSSProperties => ({
    left: `${at(Math.min(a, b))}%`,
    width: `${Math.abs(at(b) - at(a))}%`,
  });
  const name = ({ technique, lesson }: PublishedRow): ReactNode =>
    lesson ? <Link to={lesson.path}>{technique}</Link> : technique;
  const bar = (label: string, tint: string, saving: number, interval?: Saving): ReactNode => (
    <div key={label} className={styles.bar} style={{ "--tint": tint } as CSSProperties}>
      <span>{label}</span>
      <div>
        <i className={styles.zero} style={span(0, 0)} />
        <i className={clsx(styles.saving, !interval && styles.theirs)} style={span(0, saving)} />
        {interval && <i className={styles.interval} style={span(interval.low, interval.high)} />}
      </div>
      <b>{signed(saving)}</b>
    </div>
  );
  const places = [...new Set(rows.map(({ place }) => place))].join(" and ");
  return (
    <div className={clsx("wide", styles.page)}>
      <figure className={styles.chart} aria-label="Time saved, as published and as measured">
        <figcaption>
          <strong>Share of the time saved.</strong> Ours were recorded on {places}, and the whiskers are 95% intervals.
        </figcaption>
        {rows.map((row) => (
          <div key={row.technique + row.by} className={styles.row}>
            <p>
              {name(row)}
              <small>
                {row.by}
                {row.outdated && " · ours is stale"}
              </small>
            </p>
            <div>
              {bar("Published", "var(--series-7)", row.saving)}
              {row.ours.map((own) =>
                bar(own.toolchain, `var(--series-${1 + toolchains.indexOf(own.toolchain)})`, own.saving, own),
              )}
            </div>
          </div>
        ))}
      </figure>
      <div className={styles.table} role="group" aria-label="The same as a table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {["Technique", "Published", ...toolchains, "Why"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.technique + row.by}>
                <th scope="row">{name(row)}</th>
                <td>{signed(row.saving)}</td>
                {toolchains.map((id) => {
                  const own = row.ours.find(({ toolchain }) => toolchain === id);
                  return <td key={id}>{own && inWords(own)}</td>;
                })}
                <td>{row.why}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
