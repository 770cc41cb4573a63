// Decides whether a program had the cores that it needed. See "Busy machines" in docs/programs.md.
import type { CoreWarning } from "../protocol/reports";
import type { Scheduling } from "../sandbox/report";

/** Other programs must have used this share of one core. Less is the runner itself, or the error of counting in ticks. */
const BUSY_NEIGHBOURS = 0.3;
/** The share of its time that a program may lose to them. */
const MOST_LOST = 0.1;
/** A few of the scheduler's time slices, which a program can lose by chance on any machine. */
const NEGLIGIBLE_NS = 30e6;
/** The kernel counts the cores' busy time in these, so each run's count can be out by one. */
const TICK_NS = 10e6;
const MOST_CROWDED = 0.25;
const NEGLIGIBLE_LOOKS = 3;

/** `runs` are all of one build's runs. */
export function coreWarnings(runs: readonly Scheduling[]): CoreWarning[] {
  const total = (field: keyof Scheduling): number => runs.reduce((sum, run) => sum + run[field], 0);
  const warnings: CoreWarning[] = [];

  const hasNeighbours = total("othersNs") > BUSY_NEIGHBOURS * total("wallNs");
  // A program that mostly sleeps is judged by the time for which it was awake.
  const awakeNs = Math.min(total("wallNs"), total("ranNs"));
  const allowedNs = Math.max(MOST_LOST * awakeNs, NEGLIGIBLE_NS, runs.length * TICK_NS);
  if (hasNeighbours && total("lostNs") > allowedNs) warnings.push("noisy-machine");

  if (total("crowdedLooks") > Math.max(MOST_CROWDED * total("looks"), NEGLIGIBLE_LOOKS)) warnings.push("too-few-cores");
  return warnings;
}
