// Turns what happened in the scenario into tables, and says whether it passed.
import type { TextTable } from "../../../runner/src/charts/textTables";
import { median, quantile } from "../../../runner/src/statistics/intervals";
import type { FloodCounts } from "./flooder";
import type { Audit } from "./acknowledgements";
import { type ClassMetrics, type Wait, WAITS } from "./student";

export interface Fault {
  what: string;
  from: number;
  to: number;
  /** The HTTP status with which the server must have refused some request, or the fault had no effect. */
  expectedStatus?: number | undefined;
}

export interface ScenarioResult {
  seconds: number;
  audits: Audit[];
  metrics: ClassMetrics;
  faults: Fault[];
  flooded: FloodCounts[];
  /** What went wrong for a student, so that they could not finish. */
  errors: string[];
}

/** The server takes 10 s to find that a worker has died, and a page tries again within 5 s. */
const RECOVERY_MS = 10_000;
const MOST_SHOWN = 5;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const count = (value: number): string => value.toLocaleString("en");
const seconds = (ms: number): string => `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 0)} s`;
const rateLimitedCount = ({ refusals }: ClassMetrics): number => refusals.filter(({ code }) => code === 429).length;

const formatP95 = (times: number[]): string => (times.length > 0 ? seconds(quantile(times, 0.95)) : "none");
const formatMedian = (times: number[]): string => (times.length > 0 ? seconds(median(times)) : "none");

function waitTable({ metrics, faults }: ScenarioResult): TextTable {
  const overlapsFault = ({ from, to }: Wait): boolean =>
    faults.some((fault) => to >= fault.from && from <= fault.to + RECOVERY_MS);
  const lengthOf = ({ from, to }: Wait): number => to - from;
  const rows = Object.entries(WAITS).map(([what, title]) => {
    const waits = metrics.waits.filter((wait) => wait.what === what);
    const times = waits.map(lengthOf);
    const timesWithoutFault = waits.filter((wait) => !overlapsFault(wait)).map(lengthOf);
    return [
      title,
      count(times.length),
      formatMedian(times),
      formatP95(times),
      `${formatP95(timesWithoutFault)}, of ${count(timesWithoutFault.length)}`,
    ];
  });
  return [["The students' wait until", "Times", "Median", "p95", "p95 with only the flood"], ...rows];
}

function countTable(result: ScenarioResult): TextTable {
  const { audits, metrics, faults, flooded } = result;
  const total = (read: (audit: Audit) => number): string => count(sum(audits.map(read)));
  const graded = metrics.waits.filter(({ what }) => what === "graded").length;
  return [
    [`${audits.length} students for ${result.seconds} s, through ${faults.length} faults and a flood`, "Count"],
    ["Acknowledged writes that were lost", `${total(({ lost }) => lost.length)} of ${total(({ writes }) => writes)}`],
    ["Grades that changed", `${total(({ changed }) => changed.length)} of ${total(({ grades }) => grades)}`],
    ["Submissions that were graded wrongly", `${metrics.misgraded.length} of ${graded}`],
    ["Students' requests that got a 429", count(rateLimitedCount(metrics))],
    ...flooded.map(({ queue, accepted, refused }) => [
      `The flood's ${queue}: accepted; refused`,
      `${count(accepted)}; ${count(refused)}`,
    ]),
  ];
}

export const tablesOf = (result: ScenarioResult): TextTable[] => [countTable(result), waitTable(result)];

function firstFew(title: string, problems: string[]): string[] {
  return problems.slice(0, MOST_SHOWN).map((problem) => `${title}: ${problem}`);
}

function wasNoticed({ from, to, expectedStatus }: Fault, { refusals }: ClassMetrics): boolean {
  if (expectedStatus === undefined) return true;
  return refusals.some(({ code, at }) => code === expectedStatus && at > from && at < to + RECOVERY_MS);
}

/** Why the scenario failed. It also fails if a fault or the flood had no effect, as it then shows nothing. */
export function failuresOf({ audits, metrics, faults, flooded, errors }: ScenarioResult): string[] {
  const lost = audits.flatMap((audit) => audit.lost);
  const changed = audits.flatMap((audit) => audit.changed);
  const unnoticedFaults = faults.filter((fault) => !wasNoticed(fault, metrics));
  const unfilledQueues = flooded.filter(({ accepted, refused }) => accepted === 0 || refused === 0);
  const failures = [
    ...firstFew("Lost", lost),
    ...firstFew("Changed", changed),
    ...firstFew("Graded wrongly", metrics.misgraded),
    ...firstFew("Could not finish", errors),
    ...unnoticedFaults.map(({ what }) => `No request met this fault: ${what}.`),
    ...unfilledQueues.map(({ queue }) => `The flood never filled its share of the ${queue}.`),
  ];
  if (rateLimitedCount(metrics) > 0) failures.push("Students who did not flood got a 429.");
  if (audits.some(({ writes }) => writes === 0)) failures.push("A student had no write acknowledged.");
  return failures;
}
