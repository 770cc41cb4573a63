import { viewsOf } from "@runner/charts/views";
import type { Axes } from "@runner/protocol/experiments";
import type { BenchResult } from "@runner/protocol/results";
import { type ReactNode, useMemo, useState } from "react";
import styles from "./Chart.module.css";
import { download, FORMATS } from "./downloads";
import { Plot } from "./Plot";

type Logs = Partial<Record<"logX" | "logY", boolean>>;

interface Props {
  result: BenchResult;
  axes: Axes;
  /** What downloads are called. */
  title: string;
  /** A further control, beside the choice of view. */
  children: ReactNode;
}

/** A result's charts, one at a time, with their axes' switches and their downloads. */
export function Charts({ result, axes, title, children }: Props): ReactNode {
  const [chosen, choose] = useState<string | undefined>(axes.view);
  const [logs, setLogs] = useState<Record<string, Logs>>({});
  const views = useMemo(() => viewsOf(result), [result]);
  const view = views.find(({ id }) => id === chosen) ?? views[0];
  const options = useMemo(() => ({ axes, ...logs[view?.id ?? ""] }), [axes, logs, view]);
  const chart = useMemo(() => view?.chart(options), [view, options]);
  if (!view || !chart) return null;
  const switches = [
    { key: "logX", name: "Log x", scale: chart.x },
    { key: "logY", name: "Log y", scale: chart.y },
  ].filter(({ scale }) => scale.switchable);
  return (
    <>
      <div className={styles.controls} data-without-script="hide">
        <div role="group" aria-label="View">
          {views.map(({ id, title: name }) => (
            <button key={id} type="button" className="quiet" aria-pressed={id === view.id} onClick={() => choose(id)}>
              {name}
            </button>
          ))}
        </div>
        {children}
      </div>
      <Plot chart={chart} lively />
      <div className={styles.controls} data-without-script="hide">
        <div role="group" aria-label="Axes">
          {switches.map(({ key, name, scale }) => (
            <button
              key={key}
              type="button"
              className="quiet"
              aria-pressed={scale.log}
              onClick={() => setLogs({ ...logs, [view.id]: { ...logs[view.id], [key]: !scale.log } })}
            >
              {name}
            </button>
          ))}
        </div>
        <div role="group" aria-label="Download">
          <span>Download</span>
          {FORMATS.map((format) => (
            <button
              key={format}
              type="button"
              className="quiet"
              onClick={() => void download(title, result, format, view.id, options)}
            >
              {format.toUpperCase()}
            </button>
          ))}
        </div>
      </div>
    </>
  );
}
