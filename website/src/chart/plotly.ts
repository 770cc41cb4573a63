import type { Data, LayoutAxis } from "plotly.js";
import Plotly from "plotly.js-basic-dist-min";
import { type ChartModel, colourOf, marginsOf, type Scale, type Series, tickLabel } from "./model";

const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x"];

/** Plotly reads its labels as a kind of HTML, and a benchmark's name is only text. */
const literal = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export async function draw(element: HTMLElement, model: ChartModel): Promise<void> {
  const style = getComputedStyle(element);
  const token = (name: string): string => style.getPropertyValue(name).trim();
  const bars = model.kind === "bars";

  const axis = ({ title, log, from, to, ticks }: Scale, grid: boolean): Partial<LayoutAxis> => ({
    title: { text: literal(title), font: { size: 12 }, standoff: 12 },
    type: log ? "log" : "linear",
    range: log ? [Math.log10(from), Math.log10(to)] : [from, to],
    tickvals: ticks.map(({ at }) => at),
    ticktext: ticks.map(({ text }) => literal(tickLabel(text))),
    ticks: "outside",
    ticklen: 3,
    tickcolor: "transparent",
    showgrid: grid,
    gridcolor: token("--rule"),
    zeroline: grid,
    zerolinecolor: token("--rule-strong"),
    fixedrange: true,
  });

  const trace = ({ slot, points }: Series): Data => {
    const color = token(colourOf(slot));
    const [positions, times] = [points.map(({ position }) => position), points.map(({ time }) => time)];
    const interval = {
      type: "data" as const,
      array: points.map(({ time, high }) => high - time),
      arrayminus: points.map(({ time, low }) => time - low),
      color: bars ? token("--ink") : color,
      thickness: 1.2,
      width: 4,
    };
    const digits = (value: number): number => Number(value.toPrecision(3));
    const hover = {
      hoverinfo: "text" as const,
      hovertext: points.map(
        ({ name, time, low, high }) =>
          `${literal(name)}<br>${digits(time)} ${model.unit} (${digits(low)} to ${digits(high)})`,
      ),
    };
    return bars
      ? {
          ...hover,
          type: "bar",
          orientation: "h",
          x: times,
          y: positions,
          width: 0.5,
          error_x: interval,
          marker: { color },
        }
      : {
          ...hover,
          type: "scatter",
          mode: "lines+markers",
          x: positions,
          y: times,
          error_y: interval,
          line: { color, width: 2, dash: slot === 0 ? "dash" : "solid" },
          marker: { color, size: 7, symbol: SYMBOLS[slot] },
        };
  };

  await Plotly.react(
    element,
    model.series.map(trace),
    {
      width: element.clientWidth,
      height: element.clientHeight,
      xaxis: axis(bars ? model.time : model.position, bars),
      yaxis: axis(bars ? model.position : model.time, !bars),
      margin: marginsOf(model),
      barmode: "overlay",
      showlegend: false,
      hovermode: "closest",
      dragmode: false,
      font: { family: style.fontFamily, size: 12, color: token("--ink-soft") },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
    },
    { displayModeBar: false },
  );
}

export function erase(element: HTMLElement): void {
  Plotly.purge(element);
}
