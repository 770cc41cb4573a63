// Stores which lessons and challenges a class has been assigned, with their due dates and points.
import * as z from "zod";
import { AssignmentKey, type AssignmentTerms } from "../../protocol/teaching";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import { notFound, orNotFound } from "../refusal";
import { gradedKeys, type Syllabus } from "../syllabus";

const StoredAssignment = z.object({
  kind: AssignmentKey.shape.kind,
  name: z.string(),
  title: z.string(),
  due: z.int().nullable(),
  points: z.number(),
  /** The keys of the questions that it is graded on. */
  questions: jsonColumn(z.array(z.string())),
});
export type StoredAssignment = z.infer<typeof StoredAssignment>;

function contentOf(syllabus: Syllabus, { kind, name }: AssignmentKey): Pick<StoredAssignment, "title" | "questions"> {
  if (kind === "challenge") {
    const challenge = orNotFound(syllabus.challenges.get(name), "challenge");
    return { title: challenge.title, questions: [] };
  }
  const lesson = syllabus.lessons.find((lesson) => lesson.name === name);
  if (!lesson) throw notFound("lesson");
  return { title: lesson.title, questions: gradedKeys(syllabus, lesson) };
}

/** Assigning it again changes only its terms, so a question that is added to a lesson later changes no grade. */
export function assign(
  db: Database,
  syllabus: Syllabus,
  classId: number,
  { kind, name }: AssignmentKey,
  { due, points }: AssignmentTerms,
): void {
  const updated = db.run(
    "UPDATE assignments SET due = :due, points = :points WHERE class = :classId AND kind = :kind AND name = :name",
    { classId, kind, name, due, points },
  );
  if (updated > 0) return;
  const { title, questions } = contentOf(syllabus, { kind, name });
  db.run(
    `INSERT INTO assignments (class, kind, name, title, due, points, questions)
     VALUES (:classId, :kind, :name, :title, :due, :points, :questions)`,
    { classId, kind, name, title, due, points, questions: JSON.stringify(questions) },
  );
}

export function unassign(db: Database, classId: number, { kind, name }: AssignmentKey): void {
  const sql = "DELETE FROM assignments WHERE class = :classId AND kind = :kind AND name = :name";
  const deleted = db.run(sql, { classId, kind, name });
  if (deleted === 0) throw notFound("assignment");
}

/** The soonest due first. */
export function assignmentsOf(db: Database, classId: number): StoredAssignment[] {
  return db.rows(
    StoredAssignment,
    `SELECT kind, name, title, due, points, questions FROM assignments
     WHERE class = :classId ORDER BY due NULLS LAST, rowid`,
    { classId },
  );
}

export function isLessonAssignedToAnyClass(db: Database, lesson: string): boolean {
  return db.exists("SELECT 1 FROM assignments WHERE kind = 'lesson' AND name = :lesson", { lesson });
}
