// Estimates how densely a benchmark's samples lie, for a chart of their distribution.
import { quantile, sumBy } from "./intervals";

const STEPS = 48;

/** Silverman's rule of thumb, on the quartiles alone so that a tail does not blur the body. */
function bandwidthOf(values: readonly number[]): number {
  const interquartileRange = quantile(values, 0.75) - quantile(values, 0.25);
  return 0.9 * (interquartileRange / 1.34) * values.length ** -0.2;
}

/** Where to evaluate the density. Even steps alone would miss a narrow body, and steps by rank the gaps. */
function positionsFor(values: readonly number[]): number[] {
  const min = quantile(values, 0);
  const max = quantile(values, 1);
  const positions = new Set<number>();
  for (let step = 0; step <= STEPS; step++) {
    const share = step / STEPS;
    positions.add(Math.min(min + share * (max - min), max));
    positions.add(quantile(values, share));
  }
  return [...positions].sort((a, b) => a - b);
}

/**
 * A Gaussian kernel estimate, from the least value to the greatest, scaled so that its peak is 1.
 * Values that hardly differ have none.
 */
export function densityOf(values: readonly number[]): { at: number; density: number }[] {
  const bandwidth = bandwidthOf(values);
  if (Number.isNaN(bandwidth) || bandwidth <= 0) return [];
  const heightAt = (position: number): number =>
    sumBy(values, (value) => Math.exp(-0.5 * ((value - position) / bandwidth) ** 2));
  const points = positionsFor(values).map((position) => ({ position, height: heightAt(position) }));
  const peak = Math.max(...points.map(({ height }) => height));
  return points.map(({ position, height }) => ({ at: position, density: height / peak }));
}
