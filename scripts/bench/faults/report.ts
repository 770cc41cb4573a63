// Turns what happened in a play into tables, and says whether it passed.
import { median, quantile } from "../../../runner/src/statistics/intervals";
import type { Flooded } from "./flooder";
import type { Audit } from "./ledger";
import { type Experience, WAITS } from "./student";

export interface Fault {
  what: string;
  from: number;
  to: number;
  /** The HTTP status with which the server must have refused some request, or the fault did not bite. */
  shownBy?: number | undefined;
}

export interface Outcome {
  seconds: number;
  audits: Audit[];
  experience: Experience;
  faults: Fault[];
  flooded: Flooded[];
  /** What went wrong for a student, so that they could not finish. */
  errors: string[];
}

/** The server takes 10 s to find that a worker has died, and a page tries again within 5 s. */
const AFTERMATH_MS = 10_000;
const MOST_SHOWN = 5;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const count = (value: number): string => value.toLocaleString("en");
const seconds = (ms: number): string => `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 0)} s`;
const turnedAway = ({ refusals }: Experience): number => refusals.filter(({ code }) => code === 429).length;

function waitRows({ experience, faults }: Outcome): string[][] {
  return Object.entries(WAITS).map(([what, title]) => {
    const waits = experience.waits.filter((wait) => wait.what === what);
    const calm = waits.filter(({ from, to }) =>
      faults.every((fault) => to < fault.from || from > fault.to + AFTERMATH_MS),
    );
    const [all = [], floodOnly = []] = [waits, calm].map((some) => some.map(({ from, to }) => to - from));
    const p95 = (times: number[]): string => (times.length > 0 ? seconds(quantile(times, 0.95)) : "none");
    return [
      title,
      count(all.length),
      all.length > 0 ? seconds(median(all)) : "none",
      p95(all),
      `${p95(floodOnly)}, of ${count(floodOnly.length)}`,
    ];
  });
}

export function tablesOf(outcome: Outcome): string[][] {
  const { audits, experience, flooded } = outcome;
  const outOf = (bad: "lost" | "changed", all: "writes" | "grades"): string =>
    `${count(sum(audits.map((audit) => audit[bad].length)))} of ${count(sum(audits.map((audit) => audit[all])))}`;
  const graded = experience.waits.filter(({ what }) => what === "graded").length;
  return [
    [
      `${audits.length} students for ${outcome.seconds} s, through ${outcome.faults.length} faults and a flood`,
      "Count",
    ],
    ["Acknowledged writes that were lost", outOf("lost", "writes")],
    ["Grades that changed", outOf("changed", "grades")],
    ["Submissions that were graded wrongly", `${experience.misgraded.length} of ${graded}`],
    ["Students' requests that got a 429", count(turnedAway(experience))],
    ...flooded.map(({ queue, accepted, refused }) => [
      `The flood's ${queue}: accepted; refused`,
      `${count(accepted)}; ${count(refused)}`,
    ]),
    [],
    ["The students' wait until", "Times", "Median", "p95", "p95 with only the flood"],
    ...waitRows(outcome),
  ];
}

/** Why the play failed. That includes a play in which a fault or the flood had no effect, as it then shows nothing. */
export function failuresOf({ audits, experience, faults, flooded, errors }: Outcome): string[] {
  const some = (title: string, all: string[]): string[] => all.slice(0, MOST_SHOWN).map((each) => `${title}: ${each}`);
  const didBite = ({ from, to, shownBy }: Fault): boolean =>
    shownBy === undefined ||
    experience.refusals.some(({ code, at }) => code === shownBy && at > from && at < to + AFTERMATH_MS);
  const failures = [
    ...some(
      "Lost",
      audits.flatMap(({ lost }) => lost),
    ),
    ...some(
      "Changed",
      audits.flatMap(({ changed }) => changed),
    ),
    ...some("Graded wrongly", experience.misgraded),
    ...some("Could not finish", errors),
    ...faults.filter((fault) => !didBite(fault)).map(({ what }) => `No request met this fault: ${what}.`),
    ...flooded
      .filter(({ accepted, refused }) => accepted === 0 || refused === 0)
      .map(({ queue }) => `The flood never filled its share of the ${queue}.`),
  ];
  if (turnedAway(experience) > 0) failures.push("Students who did not flood got a 429.");
  if (audits.some(({ writes }) => writes === 0)) failures.push("A student had no write acknowledged.");
  return failures;
}
