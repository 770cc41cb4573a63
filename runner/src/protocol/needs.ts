import type { ExperimentSpec } from "./experiments";

export type Needs = ExperimentSpec["needs"];

/** What an experiment needs that a machine lacks, in words. */
export function unmetNeeds(needs: Needs, machine: Needs): string[] {
  const features = needs.features.filter((feature) => !machine.features.includes(feature));
  return needs.cores > machine.cores ? [...features, `${needs.cores} cores`] : features;
}
