// The buttons under a chart, which switch its axes to a logarithmic scale and download it.
import type { Chart } from "@runner/charts/model";
import type { ReactNode } from "react";
import styles from "./Chart.module.css";
import { DOWNLOAD_FORMATS, type DownloadFormat } from "./downloads";

export interface LogScales {
  logX?: boolean;
  logY?: boolean;
}

interface Props {
  chart: Chart;
  onChangeScales: (change: LogScales) => void;
  onDownload: (format: DownloadFormat) => void;
}

export function ChartActions({ chart, onChangeScales, onDownload }: Props): ReactNode {
  const switchableAxes = [
    { option: "logX", label: "Log x", scale: chart.x },
    { option: "logY", label: "Log y", scale: chart.y },
  ].filter(({ scale }) => scale.switchable);
  return (
    <div className={styles.controls} data-without-script="hide">
      <div role="group" aria-label="Axes">
        {switchableAxes.map(({ option, label, scale }) => (
          <button
            key={option}
            type="button"
            className="quiet"
            aria-pressed={scale.log}
            onClick={() => onChangeScales({ [option]: !scale.log })}
          >
            {label}
          </button>
        ))}
      </div>
      <div role="group" aria-label="Download">
        <span>Download</span>
        {DOWNLOAD_FORMATS.map((format) => (
          <button key={format} type="button" className="quiet" onClick={() => onDownload(format)}>
            {format.toUpperCase()}
          </button>
        ))}
      </div>
    </div>
  );
}
