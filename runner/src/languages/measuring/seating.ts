import { baselineAmong } from "../../statistics/comparisons";
import { nameOf } from "../../statistics/summary";
import type { Entrant } from "../language";

export interface Place {
  build: number;
  entrant: number;
}

/** As many JVMs as fit the default process and memory limits together. */
export const MOST_PROCESSES = 6;

/**
 * Divides benchmarks that need a process each into heats. Those with equal arguments share one, and namesakes from all
 * builds always do. Where there are too many, the baseline joins each of several, if that leaves room for a variant.
 */
export function planHeats(builds: readonly (readonly Entrant[])[], baselineFamily?: string): Place[][] {
  const places = builds.flatMap((entrants, build) =>
    entrants.map((each, entrant) => ({ name: nameOf(each), place: { build, entrant } })),
  );
  const distinct = [...new Map(builds.flat().map((each) => [nameOf(each), each])).values()];
  const room = Math.max(1, Math.floor(MOST_PROCESSES / builds.length));
  return [...new Set(distinct.map(({ args }) => args))]
    .flatMap((args) => {
      const peers = distinct.filter((each) => each.args === args);
      if (room === 1) return peers.map((peer) => [peer]);
      const baseline = baselineAmong(peers, baselineFamily) as Entrant;
      const variants = peers.filter((peer) => peer !== baseline);
      const groups: Entrant[][] = [];
      do groups.push([baseline, ...variants.splice(0, room - 1)]);
      while (variants.length > 0);
      return groups;
    })
    .map((group) => group.flatMap((peer) => places.filter(({ name }) => name === nameOf(peer))))
    .map((heat) => heat.map(({ place }) => place));
}
