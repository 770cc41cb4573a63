// Stores every grading of a submission. Measuring again adds a record, and changes none.
import { Grading, GradingRecord } from "../../protocol/grades";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";

const GradingColumn = jsonColumn(Grading);

/** Does nothing unless the submission is waiting, so of two gradings that were started for one request, the first counts. */
export function recordGrading(db: Database, submission: string, grading: Grading): void {
  const { grade } = grading;
  const speedup = grading.timing?.speedup ?? null;
  db.transaction(() => {
    const updated = db.run(
      "UPDATE submissions SET grade = :grade, speedup = :speedup WHERE id = :submission AND grade IS NULL",
      { submission, grade, speedup },
    );
    if (updated === 0) return;
    db.run(
      `INSERT INTO gradings (submission, number, at, grade, speedup, grading)
       SELECT :submission, coalesce(max(number), 0) + 1, :now, :grade, :speedup, :grading
       FROM gradings WHERE submission = :submission`,
      { submission, now: Date.now(), grade, speedup, grading: JSON.stringify(grading) },
    );
  });
}

/** The oldest first. */
export function gradingsOf(db: Database, submission: string): GradingRecord[] {
  const sql = "SELECT at, grade, speedup FROM gradings WHERE submission = :submission ORDER BY number";
  return db.rows(GradingRecord, sql, { submission });
}

export function latestGrading(db: Database, submission: string): Grading | null {
  const sql = "SELECT grading FROM gradings WHERE submission = :submission ORDER BY number DESC LIMIT 1";
  return db.optionalValue(GradingColumn, sql, { submission }) ?? null;
}
