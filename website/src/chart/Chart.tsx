import type { Axes } from "@runner/protocol/experiments";
import type { Benchmark } from "@runner/protocol/results";
import { type ReactNode, useMemo, useRef } from "react";
import styles from "./Chart.module.css";
import { type ChartModel, chartModel, colourOf, GLYPHS } from "./model";
import { StillChart } from "./StillChart";
import { usePlotly } from "./usePlotly";

const BAR_ROW_PX = 26;

function Plot({ model }: { model: ChartModel }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const drawn = usePlotly(host, model);
  const rows = model.position.ticks.length;
  const size =
    model.kind === "bars"
      ? { minHeight: Math.max(150, 52 + rows * BAR_ROW_PX), maxHeight: 60 + rows * 3 * BAR_ROW_PX }
      : {};
  return (
    <figure className={styles.chart}>
      <div
        className={styles.plot}
        style={size}
        role="img"
        aria-label={`Chart of ${model.time.title}. Its values are under Numbers.`}
      >
        {!drawn && <StillChart model={model} />}
        <div ref={host} className={styles.host} />
      </div>
      <figcaption className={styles.legend}>
        {model.kind === "lines" &&
          model.series.map(({ family, slot }) => (
            <span key={family}>
              <i style={{ color: `var(${colourOf(slot)})` }}>{GLYPHS[slot]}</i> {family}
            </span>
          ))}
        <small>{model.kind === "lines" ? "Lower" : "Shorter"} is faster. Whiskers are 95% intervals.</small>
      </figcaption>
    </figure>
  );
}

export function Chart({
  benchmarks,
  axes,
  baseline,
}: {
  benchmarks: Benchmark[];
  axes: Axes;
  baseline: string | undefined;
}): ReactNode {
  const model = useMemo(() => chartModel(benchmarks, axes, baseline), [benchmarks, axes, baseline]);
  return model && <Plot model={model} />;
}
