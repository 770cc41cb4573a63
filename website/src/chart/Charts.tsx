import { viewsOf } from "@runner/charts/views";
import type { Axes } from "@runner/protocol/experiments";
import type { BenchResult } from "@runner/protocol/results";
import { type ReactNode, useMemo, useState } from "react";
import styles from "./Chart.module.css";
import { download, FORMATS } from "./downloads";
import { Plot } from "./Plot";

type Logs = Partial<Record<"logX" | "logY", boolean>>;

const TAIL = { id: "percentiles", title: "Tail" };

export function showsLatencies(id: string | undefined): boolean {
  return id === TAIL.id || id === "histogram";
}

interface Props {
  result: BenchResult;
  axes: Axes;
  /** What downloads are called. */
  title: string;
  /** The id of the view to show. Default: the most telling. */
  chosen: string | undefined;
  onChoose: (id: string) => void;
  /** What the Tail view shows while the result has no tail. Without it, there is no such view until then. */
  tailOffer: ReactNode;
  /** What goes under the chart of percentiles. */
  tailDetails: ReactNode;
  /** A further control, beside the choice of view. */
  children: ReactNode;
}

/** A result's charts, one at a time, with their axes' switches and their downloads. */
export function Charts({ result, axes, title, chosen, onChoose, tailOffer, tailDetails, children }: Props): ReactNode {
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

  const offersTail = Boolean(tailOffer) && result.latencies.length === 0;
  const showsOffer = offersTail && showsLatencies(chosen);
  const buttons = offersTail ? [...views, TAIL] : [...views];
  // A benchmark's Tail button stays where it was before the tail was measured.
  if (result.clockNs !== undefined) buttons.sort((a, b) => Number(showsLatencies(a.id)) - Number(showsLatencies(b.id)));
  const pressed = showsOffer ? TAIL.id : view.id;
  const choices = (
    <div className={styles.controls} data-without-script="hide">
      <div role="group" aria-label="View">
        {buttons.map(({ id, title: name }) => (
          <button key={id} type="button" className="quiet" aria-pressed={id === pressed} onClick={() => onChoose(id)}>
            {name}
          </button>
        ))}
      </div>
      {children}
    </div>
  );
  if (showsOffer) {
    return (
      <>
        {choices}
        {tailOffer}
      </>
    );
  }
  return (
    <>
      {choices}
      <Plot chart={chart} interactive />
      {view.id === TAIL.id && tailDetails}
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
