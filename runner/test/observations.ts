import { compareAtEqualArguments } from "@runner/statistics/comparisons";
import { rowsOf, emptyObservations } from "@runner/statistics/summary";

export const THRESHOLDS = { margin: 0.03, band: 0.05 };

export function observed(family, heats, more = {}) {
  return emptyObservations({ family, args: "", samples: new Map(heats.map((times, heat) => [heat, times])), ...more });
}

export const steady = (ns, heats = 4) => Array.from({ length: heats }, () => Array(10).fill(ns));

export const summarise = (observations, ...rest) => compareAtEqualArguments(rowsOf(observations), ...rest);

/** A whole result, from times by benchmark name. */
export function resultOf(times, label = "gcc-16", more = {}) {
  const observations = Object.entries(times).map(([name, ns]) => {
    const [family, ...args] = name.split("/");
    return observed(family, Array.isArray(ns) ? ns : steady(ns), { args: args.join("/"), ...more });
  });
  return {
    status: "ok",
    message: "",
    label,
    notes: [],
    latencies: [],
    plots: [],
    flags: "",
    toolchain: { id: label },
    machine: { cpu: "Some CPU", cores: 2 },
    method: { processes: 4, ...THRESHOLDS },
    ...summarise(observations, THRESHOLDS),
  };
}

export function seededNormal(seed) {
  let state = seed;
  const uniform = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
