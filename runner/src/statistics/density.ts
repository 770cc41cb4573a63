import { quantile } from "./intervals";

const STEPS = 48;

/**
 * A Gaussian kernel estimate of how densely the values lie, from the least to the greatest, with the densest at 1.
 * Values that hardly differ have none.
 */
export function densityOf(values: readonly number[]): { at: number; density: number }[] {
  const [least = 0, lower = 0, upper = 0, most = 0] = [0, 0.25, 0.75, 1].map((share) => quantile(values, share));
  // Silverman's rule, on the quartiles alone so that a tail does not blur the body.
  const width = 0.9 * ((upper - lower) / 1.34) * values.length ** -0.2;
  if (!(width > 0)) return [];
  const shares = Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS);
  // Even steps would miss a narrow body, and steps by rank the gaps.
  const places = shares.flatMap((share) => [Math.min(least + share * (most - least), most), quantile(values, share)]);
  const points = [...new Set(places)]
    .sort((a, b) => a - b)
    .map((at) => ({ at, sum: values.reduce((sum, value) => sum + Math.exp(-0.5 * ((value - at) / width) ** 2), 0) }));
  const peak = Math.max(...points.map(({ sum }) => sum));
  return points.map(({ at, sum }) => ({ at, density: sum / peak }));
}
