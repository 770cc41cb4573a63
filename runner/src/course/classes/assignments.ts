import type { Assignment, AssignmentTerms, AssignmentKey } from "../../protocol/teaching";
import type { Database } from "../database/database";
import { orNotFound } from "../refusal";
import type { Syllabus } from "../syllabus";

export interface Assigned extends Assignment {
  /** The keys that it is graded on. Predictions are guesses, and are not among them. */
  questions: string[];
}

/** Assigning it again changes only its terms, so a question that is added to a lesson later changes no grade. */
export function assign(
  db: Database,
  syllabus: Syllabus,
  classId: number,
  { kind, name }: AssignmentKey,
  terms: AssignmentTerms,
): void {
  const update = "UPDATE assignments SET due = ?, points = ? WHERE class = ? AND kind = ? AND name = ?";
  if (db.run(update, terms.due, terms.points, classId, kind, name) > 0) return;
  const lesson = kind === "lesson" ? syllabus.lessons.find((each) => each.name === name) : undefined;
  const { title } = orNotFound(kind === "lesson" ? lesson : syllabus.challenges.get(name), kind);
  const questions = lesson?.keys.filter((key) => syllabus.questions.get(key)?.question.type !== "prediction") ?? [];
  db.run(
    "INSERT INTO assignments VALUES (?, ?, ?, ?, ?, ?, ?)",
    ...[classId, kind, name, title, terms.due, terms.points, JSON.stringify(questions)],
  );
}

export function unassign(db: Database, classId: number, { kind, name }: AssignmentKey): void {
  const sql = "DELETE FROM assignments WHERE class = ? AND kind = ? AND name = ?";
  orNotFound(db.run(sql, classId, kind, name) || undefined, "assignment");
}

/** The soonest due first. */
export function assignmentsOf(db: Database, classId: number): Assigned[] {
  const sql =
    "SELECT kind, name, title, due, points, questions FROM assignments WHERE class = ? ORDER BY due NULLS LAST, rowid";
  return db
    .all<Assignment & { questions: string }>(sql, classId)
    .map((row) => ({ ...row, questions: JSON.parse(row.questions) as string[] }));
}
