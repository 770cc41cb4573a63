// Compares what a job or an experiment needs with what a machine has.
import type { ExperimentSpec } from "./experiments";
import { LIBRARIES, type LibraryId } from "./libraries";

/** The cores, CPU features and libraries that a job needs, or that a machine has. */
export type Needs = ExperimentSpec["needs"] & { libraries: LibraryId[] };

export function missingLibraries(needs: Needs, machine: Needs): string[] {
  return needs.libraries.filter((id) => !machine.libraries.includes(id)).map((id) => LIBRARIES[id].title);
}

/** What an experiment needs that a machine lacks, in words. */
export function unmetNeeds(needs: Needs, machine: Needs): string[] {
  const features = needs.features.filter((feature) => !machine.features.includes(feature));
  const cores = needs.cores > machine.cores ? [`${needs.cores} cores`] : [];
  return [...features, ...cores, ...missingLibraries(needs, machine)];
}
