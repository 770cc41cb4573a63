// Puts a record of work back into the tables after a restore. Records may come in any order, and any number of times.
import { isUndecided } from "../../statistics/grades";
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";
import { recoverTry } from "../work/answers";
import { recoverItem } from "../work/items";
import { type GradingRow, gradingRows, type OpenedSolution, type SubmissionRow, type WorkRecord } from "./workRecords";

/** A submission that was made while the server had forgotten that the solution was opened still came after that. */
function flagLaterSubmissionsAsPractice(db: Database, account: number, challenge: string): void {
  db.run(
    `UPDATE submissions SET afterSolution = 1, practice = 1
     WHERE account = :account AND challenge = :challenge AND NOT afterSolution
       AND at > (SELECT at FROM solutionsOpened WHERE account = :account AND challenge = :challenge)`,
    { account, challenge },
  );
}

function recoverSolution(db: Database, account: number, { challenge, at }: OpenedSolution): void {
  db.run(
    `INSERT INTO solutionsOpened (account, challenge, at) VALUES (:account, :challenge, :at)
     ON CONFLICT DO UPDATE SET at = min(at, excluded.at)`,
    { account, challenge, at },
  );
  flagLaterSubmissionsAsPractice(db, account, challenge);
}

/** The first grading that decided a submission stands. A later one was made only because the server had lost the first. */
function recoverGradings(db: Database, submission: string, recovered: GradingRow[]): void {
  const stored = gradingRows(db, submission);
  const storedTimes = new Set(stored.map(({ at }) => at));
  const lost = recovered.filter(({ at }) => !storedTimes.has(at));
  if (lost.length === 0) return;

  const gradings = [...stored, ...lost].sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  db.run("DELETE FROM gradings WHERE submission = :submission", { submission });
  for (const [index, row] of gradings.entries()) {
    const { grade, speedup } = row;
    db.run(
      `INSERT INTO gradings (submission, number, at, grade, speedup, grading)
       VALUES (:submission, :number, :at, :grade, :speedup, :grading)`,
      { ...row, submission, number: index + 1 },
    );
    const update = "UPDATE submissions SET grade = :grade, speedup = :speedup WHERE id = :submission";
    db.run(update, { submission, grade, speedup });
    if (!isUndecided(grade)) return;
  }
}

function recoverSubmission(db: Database, account: number, row: SubmissionRow, gradings: GradingRow[]): void {
  const { id, challenge } = row;
  db.run(
    `INSERT OR IGNORE INTO submissions (account, id, challenge, at, afterSolution, practice, grade, speedup, source)
     VALUES (:account, :id, :challenge, :at, :afterSolution, :practice, :grade, :speedup, :source)`,
    { ...row, account },
  );
  const isTheirs = db.exists("SELECT 1 FROM submissions WHERE id = :id AND account = :account", { id, account });
  if (!isTheirs) return;
  recoverGradings(db, id, gradings);
  flagLaterSubmissionsAsPractice(db, account, challenge);
}

export function recoverRecord(
  db: Database,
  questions: Syllabus["questions"],
  account: number,
  record: WorkRecord,
): void {
  db.transaction(() => {
    switch (record.kind) {
      case "try":
        return recoverTry(db, questions, account, record.row);
      case "solution":
        return recoverSolution(db, account, record.row);
      case "submission":
        return recoverSubmission(db, account, record.row, record.gradings);
      case "item":
        return recoverItem(db, account, record.row);
    }
  });
}
