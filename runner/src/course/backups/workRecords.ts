// A student's work as records that stand alone, so that each can be kept outside the tables and put back unchanged.
import type { Grade } from "../../protocol/grades";
import { isUndecided } from "../../statistics/grades";
import { recoverTry, triesOf, type Try } from "../work/answers";
import type { Database } from "../database/database";
import { storedItem, type StoredItem, recoverItem, writtenSince } from "../work/items";
import type { Syllabus } from "../syllabus";

interface OpenedSolution {
  challenge: string;
  at: number;
}

interface GradingRow {
  at: number | null;
  grade: Grade;
  speedup: number | null;
  grading: string;
}

interface SubmissionRow {
  id: string;
  challenge: string;
  at: number;
  afterSolution: number;
  practice: number;
  grade: Grade | null;
  speedup: number | null;
  source: string;
}

/** Browsers and `displacedWork` keep these as JSON, so every later version has to read them as they are here. */
export type WorkRecord =
  | { kind: "try"; row: Try }
  | { kind: "solution"; row: OpenedSolution }
  | { kind: "submission"; row: SubmissionRow; gradings: GradingRow[] }
  | { kind: "item"; row: StoredItem };

export interface ListedRecord {
  /** Within an account, two records with one name say the same. */
  name: string;
  read(): WorkRecord;
}

const SUBMISSION_COLUMNS = "id, challenge, at, afterSolution, practice, grade, speedup, source";

function gradingRows(db: Database, submission: string): GradingRow[] {
  return db.all("SELECT at, grade, speedup, grading FROM gradings WHERE submission = ? ORDER BY number", submission);
}

function submissionRecord(db: Database, id: string): WorkRecord {
  const row = db.get(`SELECT ${SUBMISSION_COLUMNS} FROM submissions WHERE id = ?`, id) as SubmissionRow;
  return { kind: "submission", row, gradings: gradingRows(db, id) };
}

/** All that an account's grades come from. */
export function gradedRecords(db: Database, account: number): ListedRecord[] {
  const tries = triesOf(db, account).map((row): ListedRecord => ({
    name: `try:${row.key}:${row.id}:${row.at}`,
    read: () => ({ kind: "try", row }),
  }));
  const solutions = db
    .all<OpenedSolution>("SELECT challenge, at FROM solutionsOpened WHERE account = ?", account)
    .map((row): ListedRecord => ({
      name: `solution:${row.challenge}:${row.at}`,
      read: () => ({ kind: "solution", row }),
    }));
  const sql = `SELECT id, (SELECT max(coalesce(at, 0)) FROM gradings WHERE submission = s.id) AS graded
               FROM submissions s WHERE account = ? ORDER BY at`;
  const submissions = db
    .all<{ id: string; graded: number | null }>(sql, account)
    .map(({ id, graded }) => ({ name: `submission:${id}:${graded ?? ""}`, read: () => submissionRecord(db, id) }));
  return [...tries, ...solutions, ...submissions];
}

/** Those, and its drafts and other items. */
export function allRecords(db: Database, account: number): ListedRecord[] {
  const items = Object.entries(writtenSince(db, account, 0)).map(([name, written]): ListedRecord => ({
    name: `item:${name}:${written}`,
    read: () => ({ kind: "item", row: storedItem(db, account, name) as StoredItem }),
  }));
  return [...gradedRecords(db, account), ...items];
}

/** It changes whenever `gradedRecords` does, and is far quicker to make. */
export function gradedFingerprint(db: Database, account: number): string {
  const sql = `SELECT (SELECT coalesce(max(revision), 0) FROM answers WHERE account = ?1)
    || '-' || (SELECT count(*) FROM solutionsOpened WHERE account = ?1)
    || '-' || (SELECT count(*) FROM submissions WHERE account = ?1)
    || '-' || (SELECT count(*) FROM submissions JOIN gradings ON submission = id WHERE account = ?1)`;
  return db.value<string>(sql, account) as string;
}

/** A submission that was made while the server had forgotten the opening still came after it. */
function markPractice(db: Database, account: number, challenge: string): void {
  const sql = `UPDATE submissions SET afterSolution = 1, practice = 1
               WHERE account = ?1 AND challenge = ?2 AND NOT afterSolution
                 AND at > (SELECT at FROM solutionsOpened WHERE account = ?1 AND challenge = ?2)`;
  db.run(sql, account, challenge);
}

function takeBackSolution(db: Database, account: number, { challenge, at }: OpenedSolution): void {
  const sql = `INSERT INTO solutionsOpened (account, challenge, at) VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET at = min(at, excluded.at)`;
  db.run(sql, account, challenge, at);
  markPractice(db, account, challenge);
}

/** The first grading that decided a submission stands. One after it was made only because the server had lost that. */
function takeBackGradings(db: Database, id: string, returning: GradingRow[]): void {
  const present = gradingRows(db, id);
  const lost = returning.filter(({ at }) => !present.some((each) => each.at === at));
  if (lost.length === 0) return;
  const gradings = [...present, ...lost].sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  db.run("DELETE FROM gradings WHERE submission = ?", id);
  const insert = "INSERT INTO gradings (submission, number, at, grade, speedup, grading) VALUES (?, ?, ?, ?, ?, ?)";
  for (const [index, { at, grade, speedup, grading }] of gradings.entries()) {
    db.run(insert, id, index + 1, at, grade, speedup, grading);
    db.run("UPDATE submissions SET grade = ?, speedup = ? WHERE id = ?", grade, speedup, id);
    if (!isUndecided(grade)) return;
  }
}

function takeBackSubmission(db: Database, account: number, row: SubmissionRow, gradings: GradingRow[]): void {
  const { id, challenge, at, afterSolution, practice, grade, speedup, source } = row;
  const sql = `INSERT OR IGNORE INTO submissions (account, ${SUBMISSION_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  db.run(sql, account, id, challenge, at, afterSolution, practice, grade, speedup, source);
  if (db.value("SELECT account FROM submissions WHERE id = ?", id) !== account) return;
  takeBackGradings(db, id, gradings);
  markPractice(db, account, challenge);
}

/** Records may come back in any order, and any number of times. */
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
        return takeBackSolution(db, account, record.row);
      case "submission":
        return takeBackSubmission(db, account, record.row, record.gradings);
      case "item":
        return recoverItem(db, account, record.row);
    }
  });
}
