import { csvOf, type Table } from "../charts/tables";
import type { GradebookFormat, Score } from "../protocol/teaching";
import type { Standings } from "./standings";

/** Excel reads a file as UTF-8 only if it starts with this. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** Canvas would read a number in brackets at the end as its own id for the assignment. */
const headingsOf = ({ assignments }: Standings): string[] => assignments.map(({ title, kind }) => `${title} (${kind})`);
const pointsOf = (scores: Score[]): (number | null)[] => scores.map(({ points }) => points);
const sum = (values: (number | null)[]): number =>
  Math.round(100 * values.reduce<number>((total, value) => total + (value ?? 0), 0)) / 100;

const TABLES: Record<GradebookFormat, (standings: Standings) => Table> = {
  plain: (standings) => {
    const headings = headingsOf(standings);
    const possible = sum(standings.assignments.map(({ points }) => points));
    const those = (scores: Score[], test: (score: Score) => boolean): string =>
      headings.filter((_, at) => test(scores[at] as Score)).join("; ");
    return [
      ["Name", "Email", "Student ID", "Section", ...headings, "Total", "Out of", "Late", "Undecided"],
      ...standings.students.map(({ member: { name, email, number, section }, scores }) => [
        ...[name, email, number, section, ...pointsOf(scores), sum(pointsOf(scores)), possible],
        ...[those(scores, ({ late }) => late), those(scores, ({ state }) => state === "undecided")],
      ]),
    ];
  },
  canvas: (standings) => [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", ...headingsOf(standings)],
    ["Points Possible", "", "", "", "", ...standings.assignments.map(({ points }) => points)],
    ...standings.students.map(({ member: { name, lmsId, number, login, email, section }, scores }) => [
      ...[name, lmsId, number, login || email, section, ...pointsOf(scores)],
    ]),
  ],
  moodle: (standings) => [
    ["Email address", "ID number", "Full name", ...headingsOf(standings)],
    ...standings.students.map(({ member: { email, number, name }, scores }) => [
      email,
      number,
      name,
      ...pointsOf(scores),
    ]),
  ],
};

export function gradebookOf(standings: Standings, format: GradebookFormat): string {
  return (format === "plain" ? BYTE_ORDER_MARK : "") + csvOf(TABLES[format](standings));
}
