// Keeps every grading of a submission. Measuring again adds a record, and changes none.
import type { Grading, GradingRecord } from "../../protocol/grades";
import type { Database } from "../database/database";

/** Does nothing unless the submission is waiting, so of two gradings that were started for one request, the first counts. */
export function recordGrading(db: Database, id: string, grading: Grading): void {
  const speedup = grading.timing?.speedup ?? null;
  db.transaction(() => {
    const settle = "UPDATE submissions SET grade = ?, speedup = ? WHERE id = ? AND grade IS NULL";
    if (db.run(settle, grading.grade, speedup, id) === 0) return;
    const add = `INSERT INTO gradings (submission, number, at, grade, speedup, grading)
                 SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5 FROM gradings WHERE submission = ?1`;
    db.run(add, id, Date.now(), grading.grade, speedup, JSON.stringify(grading));
  });
}

/** The oldest first. */
export function gradingsOf(db: Database, id: string): GradingRecord[] {
  return db.all("SELECT at, grade, speedup FROM gradings WHERE submission = ? ORDER BY number", id);
}

export function latestGrading(db: Database, id: string): Grading | null {
  const text = db.value<string>("SELECT grading FROM gradings WHERE submission = ? ORDER BY number DESC LIMIT 1", id);
  return text === undefined ? null : (JSON.parse(text) as Grading);
}
