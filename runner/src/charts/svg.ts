import {
  type Chart,
  FLOOR_LEGEND,
  fractionOf,
  GLYPHS,
  LABEL_RISE,
  marginsOf,
  type Point,
  ROW_PX,
  type Segment,
  type Series,
} from "./model";

/** Gives the colour for one of the site's tokens, such as `ink` or `series-0`. */
export type Palette = (token: string) => string;

/** The site's light theme, for images that leave it. */
export const PRINT_COLOURS: Record<string, string> = {
  surface: "#ffffff",
  rule: "#e0e3e3",
  ink: "#1a2226",
  "ink-soft": "#556268",
  "series-0": "#b4530a",
  "series-1": "#0b7285",
  "series-2": "#7048b6",
  "series-3": "#5c6f12",
  "series-4": "#b0306c",
  "series-5": "#1d5fa8",
  "series-6": "#7a5c3e",
  "series-7": "#556268",
};

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");

function element(name: string, attributes: Record<string, string | number>, inside = ""): string {
  const listed = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${listed.join("")}>${inside}</${name}>`;
}

const text = (words: string, attributes: Record<string, string | number>): string =>
  element("text", attributes, escaped(words));

const joined = (path: Point[]): Segment[] => path.slice(1).map((point, before) => [path[before] as Point, point]);

/** The chart as SVG that fills whatever holds it, with its axes outside. It needs no script and no known width. */
export function plotArea(chart: Chart, colour: Palette): string {
  const across = (x: number): string => (100 * fractionOf(chart.x, x)).toFixed(2);
  const down = (y: number): string => (100 * (1 - fractionOf(chart.y, y))).toFixed(2);
  const at = ({ x, y }: Point): { x: string; y: string } => ({ x: `${across(x)}%`, y: `${down(y)}%` });
  const line = ([from, to]: Segment): string =>
    element("line", { x1: at(from).x, y1: at(from).y, x2: at(to).x, y2: at(to).y });
  const lines = (segments: Segment[], style: Record<string, string | number>): string =>
    element("g", style, segments.map(line).join(""));
  // Polygons take no percentages, so they are drawn in a box that is stretched to fit.
  const shapes = (outlines: Point[][], fill: string, opacity: number): string =>
    element(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", fill, "fill-opacity": opacity },
      outlines
        .map((outline) =>
          element("polygon", { points: outline.map(({ x, y }) => `${across(x)},${down(y)}`).join(" ") }),
        )
        .join(""),
    );
  const drawn = ({
    slot,
    line: path = [],
    floor = [],
    markers = [],
    areas = [],
    bars = [],
    strokes = [],
    dots = [],
  }: Series): string => {
    const own = colour(`series-${slot}`);
    const marker = { fill: own, "font-size": 10, "text-anchor": "middle", "dominant-baseline": "central" };
    return [
      shapes(areas, own, 0.2),
      shapes(bars, own, 1),
      lines(joined(floor), { stroke: own, "stroke-width": 1.25, "stroke-dasharray": "4 3" }),
      lines(joined(path), { stroke: own, "stroke-width": 2, "stroke-linecap": "round" }),
      element(
        "g",
        { fill: own, "fill-opacity": 0.6 },
        dots.map((dot) => element("circle", { cx: at(dot).x, cy: at(dot).y, r: 1.7 })).join(""),
      ),
      lines(strokes, { stroke: colour("ink") }),
      element("g", marker, markers.map((point) => text(GLYPHS[slot] ?? "", at(point))).join("")),
    ].join("");
  };

  const { x, y, rows, crossings = [], rule } = chart;
  const grid = rows
    ? x.ticks.map(({ at: tick }): Segment => [
        { x: tick, y: y.from },
        { x: tick, y: y.to },
      ])
    : y.ticks.map(({ at: tick }): Segment => [
        { x: x.from, y: tick },
        { x: x.to, y: tick },
      ]);
  const crossing = ([from, to]: [number, number]): string =>
    shapes(
      [
        [
          { x: from, y: y.from },
          { x: to, y: y.from },
          { x: to, y: y.to },
          { x: from, y: y.to },
        ],
      ],
      colour("ink-soft"),
      0.12,
    ) + text("crossover", { x: `${(Number(across(from)) + Number(across(to))) / 2}%`, y: 13, "text-anchor": "middle" });
  const parts = [
    lines(grid, { stroke: colour("rule") }),
    ...crossings.map(crossing),
    lines(rule ? [rule] : [], { stroke: colour("ink-soft"), "stroke-dasharray": "2 3" }),
    ...chart.series.map(drawn),
    ...(rows ?? []).map((label, row) =>
      text(label, { x: 2, y: `${down(row - LABEL_RISE)}%`, dy: 4, fill: colour("ink") }),
    ),
    ...x.ticks.map((tick) => text(tick.text, { x: `${across(tick.at)}%`, y: "100%", dy: 16, "text-anchor": "middle" })),
    ...y.ticks.map((tick) => text(tick.text, { y: `${down(tick.at)}%`, dx: -5, dy: 4, "text-anchor": "end" })),
    text(x.title, { x: "50%", y: "100%", dy: 38, "text-anchor": "middle" }),
    element(
      "svg",
      { y: "50%", overflow: "visible" },
      text(y.title, { transform: "translate(-56) rotate(-90)", "text-anchor": "middle" }),
    ),
  ];
  return element("g", { fill: colour("ink-soft"), "font-size": 12 }, parts.join(""));
}

const WIDTH = 760;
const LINE_PX = 18;

/** A whole SVG file, with the chart's legend, and `source` to say where it was measured. */
export function imageOf(chart: Chart, source: string): string {
  const colour: Palette = (token) => PRINT_COLOURS[token] ?? "";
  const { l, r, t, b } = marginsOf(chart);
  const plotHeight = chart.rows ? chart.rows.length * ROW_PX : 340;
  const legend = chart.rows
    ? []
    : chart.series.map(({ name, slot }) => [`${GLYPHS[slot]} ${name}`, `series-${slot}`] as const);
  const floorLegend = chart.series.some(({ floor }) => floor) ? [[FLOOR_LEGEND, "ink-soft"] as const] : [];
  const footer = [...legend, ...floorLegend, [chart.caption, "ink-soft"] as const, [source, "ink-soft"] as const];
  const footerTop = 2 * t + plotHeight + b + LINE_PX;
  const height = footerTop + footer.length * LINE_PX;
  const area = { x: l + 8, y: 2 * t, width: WIDTH - l - r - 8, height: plotHeight, overflow: "visible" };
  const parts = [
    element("title", {}, escaped([chart.x.title, chart.y.title].filter(Boolean).join("; "))),
    element("rect", { width: WIDTH, height, fill: colour("surface") }),
    element("svg", area, plotArea(chart, colour)),
    ...footer.map(([words, token], row) => text(words, { x: 24, y: footerTop + row * LINE_PX, fill: colour(token) })),
  ];
  const file = { xmlns: "http://www.w3.org/2000/svg", width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` };
  return `${element("svg", { ...file, "font-family": "Inter, system-ui, sans-serif", "font-size": 12 }, parts.join(""))}\n`;
}
