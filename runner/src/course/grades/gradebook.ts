// Writes a class's scores as a CSV file: for a spreadsheet, or as Canvas's or Moodle's importer needs them.
import { csvOf, type Table } from "../../charts/tables";
import { type GradebookRows, MOODLE_MOST_POINTS } from "../../protocol/gradebooks";
import type { GradebookFormat, Score } from "../../protocol/teaching";
import type { StoredAssignment } from "../classes/assignments";
import type { ClassScores, StudentScores } from "./classScores";

/** Excel reads a file as UTF-8 only if it starts with this. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** Canvas drops a column whose heading has such words, and takes a row that has the last two for the maximum points. */
const CANVAS_KEYWORDS = /(Current|Final|Override) (Score|Points|Grade)|Points Possible/g;
const hideCanvasKeywords = (text: string): string => text.replace(CANVAS_KEYWORDS, (words) => words.toLowerCase());

/**
 * Canvas would read a number in brackets at the end as its own id for the assignment. It also finds a column by its
 * heading, so no two may be alike.
 */
function headingsOf(assignments: StoredAssignment[]): string[] {
  return assignments.map(({ title, kind, name }) => {
    const isShared = assignments.some((other) => other.title === title && other.kind === kind && other.name !== name);
    return isShared ? `${title} (${kind} ${name})` : `${title} (${kind})`;
  });
}

const pointsOf = (scored: Pick<Score, "points">[]): (number | null)[] => scored.map(({ points }) => points);
const toHundredths = (value: number): number => Math.round(100 * value) / 100;

function totalPoints(scored: Pick<Score, "points">[]): number {
  let total = 0;
  for (const { points } of scored) total += points ?? 0;
  return toHundredths(total);
}

function plainTable({ assignments, students }: ClassScores): Table {
  const headings = headingsOf(assignments);
  const possible = totalPoints(assignments);
  const rows = students.map(({ member, scores }) => {
    const { name, email, number, section } = member;
    const late = headings.filter((_, index) => scores[index]?.late).join("; ");
    const undecided = headings.filter((_, index) => scores[index]?.state === "undecided").join("; ");
    return [name, email, number, section, ...pointsOf(scores), totalPoints(scores), possible, late, undecided];
  });
  return [["Name", "Email", "Student ID", "Section", ...headings, "Total", "Out of", "Late", "Undecided"], ...rows];
}

function canvasTable({ assignments, students }: ClassScores): Table {
  const nameCounts = new Map<string, number>();
  for (const { member } of students) nameCounts.set(member.name, (nameCounts.get(member.name) ?? 0) + 1);
  const rows = students.map(({ member, scores, offRoster }) => {
    const { name, lmsId, number, login, email, section } = member;
    // Where no id matches, Canvas takes the first student of that name, and would overwrite that student's grades.
    const isAmbiguous = offRoster || (lmsId === "" && nameCounts.get(name) !== 1);
    const shownName = hideCanvasKeywords(isAmbiguous ? `${name} (${email})` : name);
    // Canvas's own id is not an SIS id, and could equal another student's.
    const sisId = number === lmsId ? "" : number;
    return [shownName, lmsId, sisId, login || email, section, ...pointsOf(scores)];
  });
  return [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", ...headingsOf(assignments).map(hideCanvasKeywords)],
    ["Points Possible", "", "", "", "", ...pointsOf(assignments)],
    ...rows,
  ];
}

/** One grade above a grade item's maximum ends Moodle's whole import, so larger assignments are given as percentages. */
function moodleTable({ assignments, students }: ClassScores): Table {
  const inPercent = assignments.map(({ points }) => points > MOODLE_MOST_POINTS);
  const headings = headingsOf(assignments).map((heading, index) =>
    inPercent[index] ? `${heading} in percent` : heading,
  );
  const rows = students.map(({ member, scores }) => {
    const grades = assignments.map((assignment, index) => {
      const points = scores[index]?.points ?? null;
      if (points === null || !inPercent[index]) return points;
      return toHundredths((100 * points) / assignment.points);
    });
    return [member.email, member.number, member.name, ...grades];
  });
  return [["Email address", "ID number", "Full name", ...headings], ...rows];
}

interface Format {
  table(scores: ClassScores): Table;
  defaultRows: GradebookRows;
  /** What the file starts with. */
  prefix: string;
}

const FORMATS: Record<GradebookFormat, Format> = {
  plain: { table: plainTable, defaultRows: "all", prefix: BYTE_ORDER_MARK },
  canvas: { table: canvasTable, defaultRows: "all", prefix: "" },
  // One address that Moodle does not know ends its whole import.
  moodle: { table: moodleTable, defaultRows: "on-roster", prefix: "" },
};

const ROW_FILTERS: Record<GradebookRows, (student: StudentScores) => boolean> = {
  all: () => true,
  "on-roster": ({ offRoster }) => !offRoster,
  "off-roster": ({ offRoster }) => offRoster,
};

export function gradebookOf(scores: ClassScores, format: GradebookFormat, rows?: GradebookRows): string {
  const { table, defaultRows, prefix } = FORMATS[format];
  const students = scores.students.filter(ROW_FILTERS[rows ?? defaultRows]);
  return prefix + csvOf(table({ ...scores, students }));
}
