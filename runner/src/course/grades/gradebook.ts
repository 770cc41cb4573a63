// Writes a class's scores as a CSV file: for a spreadsheet, or as Canvas's or Moodle's importer needs them.
import { csvOf, type Table } from "../../charts/tables";
import { type GradebookRows, MOODLE_MOST_POINTS } from "../../protocol/gradebooks";
import type { GradebookFormat, Score } from "../../protocol/teaching";
import type { Assigned } from "../classes/assignments";
import type { Standings, StudentStanding } from "./classScores";

/** Excel reads a file as UTF-8 only if it starts with this. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** Canvas drops a column whose heading has such words, and takes a row that has the last two for the maximum points. */
const CANVAS_KEYWORDS = /(Current|Final|Override) (Score|Points|Grade)|Points Possible/g;
const withoutKeywords = (text: string): string => text.replace(CANVAS_KEYWORDS, (words) => words.toLowerCase());

/**
 * Canvas would read a number in brackets at the end as its own id for the assignment. It also finds a column by its
 * heading, so no two may be alike.
 */
function headingsOf(assignments: Assigned[]): string[] {
  return assignments.map(({ title, kind, name }) => {
    const isShared = assignments.some((other) => other.title === title && other.kind === kind && other.name !== name);
    return isShared ? `${title} (${kind} ${name})` : `${title} (${kind})`;
  });
}

const pointsOf = (scores: Score[]): (number | null)[] => scores.map(({ points }) => points);
const rounded = (value: number): number => Math.round(100 * value) / 100;
const sum = (values: (number | null)[]): number => rounded(values.reduce<number>((all, each) => all + (each ?? 0), 0));

function plainTable({ assignments, students }: Standings): Table {
  const headings = headingsOf(assignments);
  const possible = sum(assignments.map(({ points }) => points));
  const rows = students.map(({ member: { name, email, number, section }, scores }) => {
    const points = pointsOf(scores);
    const late = headings.filter((_, at) => scores[at]?.late).join("; ");
    const undecided = headings.filter((_, at) => scores[at]?.state === "undecided").join("; ");
    return [name, email, number, section, ...points, sum(points), possible, late, undecided];
  });
  return [["Name", "Email", "Student ID", "Section", ...headings, "Total", "Out of", "Late", "Undecided"], ...rows];
}

function canvasTable({ assignments, students }: Standings): Table {
  const namesakes = new Map<string, number>();
  for (const { member } of students) namesakes.set(member.name, (namesakes.get(member.name) ?? 0) + 1);
  const rows = students.map(({ member: { name, lmsId, number, login, email, section }, scores, offRoster }) => {
    // Where no id matches, Canvas takes the first student of that name, and would overwrite that student's grades.
    const isAmbiguous = offRoster || (lmsId === "" && namesakes.get(name) !== 1);
    const shownName = withoutKeywords(isAmbiguous ? `${name} (${email})` : name);
    // Canvas's own id is no SIS id, and could be another student's.
    const sisId = number === lmsId ? "" : number;
    return [shownName, lmsId, sisId, login || email, section, ...pointsOf(scores)];
  });
  return [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", ...headingsOf(assignments).map(withoutKeywords)],
    ["Points Possible", "", "", "", "", ...assignments.map(({ points }) => points)],
    ...rows,
  ];
}

/** One grade above a grade item's maximum ends Moodle's whole import, so larger assignments are given as percentages. */
function moodleTable({ assignments, students }: Standings): Table {
  const isScaled = assignments.map(({ points }) => points > MOODLE_MOST_POINTS);
  const headings = headingsOf(assignments).map((heading, at) => (isScaled[at] ? `${heading} in percent` : heading));
  const rows = students.map(({ member: { email, number, name }, scores }) => {
    const grades = pointsOf(scores).map((points, at) =>
      points !== null && isScaled[at] ? rounded((100 * points) / (assignments[at] as Assigned).points) : points,
    );
    return [email, number, name, ...grades];
  });
  return [["Email address", "ID number", "Full name", ...headings], ...rows];
}

const TABLES: Record<GradebookFormat, (standings: Standings) => Table> = {
  plain: plainTable,
  canvas: canvasTable,
  moodle: moodleTable,
};

const IS_WANTED: Record<GradebookRows, (student: StudentStanding) => boolean> = {
  all: () => true,
  "on-roster": ({ offRoster }) => !offRoster,
  "off-roster": ({ offRoster }) => offRoster,
};

/** One address that Moodle does not know ends its whole import, so by default its file keeps to the roster's. */
export function gradebookOf(standings: Standings, format: GradebookFormat, rows?: GradebookRows): string {
  const students = standings.students.filter(IS_WANTED[rows ?? (format === "moodle" ? "on-roster" : "all")]);
  return (format === "plain" ? BYTE_ORDER_MARK : "") + csvOf(TABLES[format]({ ...standings, students }));
}
