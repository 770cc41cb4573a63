import { type Chart, FLOOR_LEGEND, GLYPHS, marginsOf, ROW_PX } from "@runner/charts/model";
import { plotArea } from "@runner/charts/svg";
import { NOISE_FLOOR_TEXT } from "@runner/protocol/tailWording";
import { type ReactNode, useRef } from "react";
import styles from "./Chart.module.css";
import { usePlotly } from "./usePlotly";

/** The chart as plain SVG, which is in the page's HTML until Plotly has drawn it. */
function Still({ chart }: { chart: Chart }): ReactNode {
  const { l, r, t, b } = marginsOf(chart);
  return (
    <div className={styles.still} style={{ inset: `${t}px ${r}px ${b}px ${l}px` }}>
      <svg
        width="100%"
        height="100%"
        dangerouslySetInnerHTML={{ __html: plotArea(chart, (token) => `var(--${token})`) }}
      />
    </div>
  );
}

/** Without `interactive` it stays a still picture, which costs a running measurement far less. */
export function Plot({ chart, interactive }: { chart: Chart; interactive: boolean }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const drawn = usePlotly(host, chart);
  const { t, b } = marginsOf(chart);
  const rows = chart.rows?.length;
  const size = rows ? { minHeight: t + b + rows * ROW_PX, maxHeight: t + b + rows * 1.5 * ROW_PX } : {};
  return (
    <figure className={styles.chart}>
      <div
        className={styles.plot}
        style={size}
        role="img"
        aria-label={`Chart of ${(rows ? chart.x : chart.y).title}. Its values are under Numbers.`}
      >
        {!(drawn && interactive) && <Still chart={chart} />}
        {interactive && <div ref={host} className={styles.host} />}
      </div>
      <figcaption className={styles.legend}>
        {!rows &&
          chart.series.map(({ name, slot }) => (
            <span key={name}>
              <i style={{ color: `var(--series-${slot})` }}>{GLYPHS[slot]}</i> {name}
            </span>
          ))}
        {chart.series.some(({ floor }) => floor) && <span title={NOISE_FLOOR_TEXT}>{FLOOR_LEGEND}</span>}
        <small>{chart.caption}</small>
      </figcaption>
    </figure>
  );
}
