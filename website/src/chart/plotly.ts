import { type Chart, LABEL_RISE, marginsOf, type Point, type Scale, type Series } from "@runner/charts/model";
import type { Annotations, Dash, Data, LayoutAxis, PlotData, Shape } from "plotly.js";
import Plotly from "plotly.js-basic-dist-min";

/** The same shapes as the model's glyphs, slot by slot. */
const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "x", "star", "cross"];

/** Plotly reads its labels as a kind of HTML, and a benchmark's name is only text. */
const literal = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Separate runs of points, as one trace with gaps. */
function trace(runs: Point[][], style: Partial<PlotData>): Data[] {
  const along = (axis: "x" | "y"): (number | null)[] =>
    runs.flatMap((run) => [...run.map((point) => point[axis]), null]);
  if (runs.flat().length === 0) return [];
  return [{ type: "scatter", mode: "lines", hoverinfo: "skip", x: along("x"), y: along("y"), ...style }];
}

function tracesOf(series: Series, token: (name: string) => string): Data[] {
  const { slot, line = [], floor = [], markers = [], areas = [], bars = [], strokes = [], dots = [], tips } = series;
  const color = token(`series-${slot}`);
  const filled = { fill: "toself", fillcolor: color, line: { width: 0 } } as const;
  const hovertext = tips.map(({ text }) => literal(text).replaceAll("\n", "<br>"));
  return [
    trace(areas, { ...filled, opacity: 0.2 }),
    trace(bars, filled),
    trace([floor], { line: { color, width: 1.25, dash: "4px,3px" as Dash } }),
    trace([line], { line: { color, width: 2 } }),
    trace([dots], { mode: "markers", marker: { color, size: 3.5, opacity: 0.6 } }),
    trace(strokes, { line: { color: token("ink"), width: 1 } }),
    trace([markers], { mode: "markers", marker: { color, size: 7, symbol: SYMBOLS[slot] } }),
    trace([tips], { mode: "markers", marker: { color, opacity: 0 }, hoverinfo: "text", hovertext }),
  ].flat();
}

export async function draw(element: HTMLElement, chart: Chart): Promise<void> {
  const style = getComputedStyle(element);
  const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const { rows, crossings = [], rule } = chart;
  const place = ({ log }: Scale, value: number): number => (log ? Math.log10(value) : value);

  const axis = (scale: Scale, grid: boolean): Partial<LayoutAxis> => ({
    title: { text: literal(scale.title), font: { size: 12 }, standoff: 12 },
    type: scale.log ? "log" : "linear",
    range: [place(scale, scale.from), place(scale, scale.to)],
    tickvals: scale.ticks.map(({ at }) => at),
    ticktext: scale.ticks.map(({ text }) => literal(text)),
    showticklabels: scale.ticks.length > 0,
    tickangle: 0,
    ticks: "outside",
    ticklen: 3,
    tickcolor: "transparent",
    showgrid: grid,
    gridcolor: token("rule"),
    zeroline: false,
    fixedrange: true,
  });
  const shade = {
    yref: "paper",
    y0: 0,
    y1: 1,
    fillcolor: token("ink-soft"),
    opacity: 0.12,
    line: { width: 0 },
  } as const;
  const dotted = { color: token("ink-soft"), width: 1, dash: "dot" } as const;
  const shapes: Partial<Shape>[] = [
    ...crossings.map(([x0, x1]) => ({ type: "rect" as const, x0, x1, layer: "below" as const, ...shade })),
    ...(rule
      ? [{ type: "line" as const, x0: rule[0].x, y0: rule[0].y, x1: rule[1].x, y1: rule[1].y, line: dotted }]
      : []),
  ];
  const annotations: Partial<Annotations>[] = [
    ...crossings.map(([from, to]) => {
      const x = (place(chart.x, from) + place(chart.x, to)) / 2;
      return { text: "crossover", x, y: 1, yref: "paper", yanchor: "top" } as const;
    }),
    ...(rows ?? []).map((label, row) => {
      const font = { color: token("ink") };
      return { text: literal(label), x: 0, xref: "paper", xanchor: "left", y: row - LABEL_RISE, font } as const;
    }),
  ];

  await Plotly.react(
    element,
    chart.series.flatMap((series) => tracesOf(series, token)),
    {
      width: element.clientWidth,
      height: element.clientHeight,
      xaxis: axis(chart.x, rows !== undefined),
      yaxis: axis(chart.y, rows === undefined),
      margin: marginsOf(chart),
      shapes,
      annotations: annotations.map((annotation) => ({ ...annotation, showarrow: false })),
      showlegend: false,
      hovermode: "closest",
      dragmode: false,
      font: { family: style.fontFamily, size: 12, color: token("ink-soft") },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
    },
    { displayModeBar: false },
  );
}

export function erase(element: HTMLElement): void {
  Plotly.purge(element);
}
