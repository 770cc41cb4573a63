// Lists a student's work as records that stand alone, so that each can be kept outside the tables and recovered later.
import * as z from "zod";
import { Grade } from "../../protocol/grades";
import type { Database } from "../database/database";
import { orNotFound } from "../refusal";
import { triesOf, Try } from "../work/answers";
import { storedItem, StoredItem, writeTimesSince } from "../work/items";

export const OpenedSolution = z.object({ challenge: z.string(), at: z.int() });
export type OpenedSolution = z.infer<typeof OpenedSolution>;

export const GradingRow = z.object({
  at: z.int().nullable(),
  grade: Grade,
  speedup: z.number().nullable(),
  /** As JSON. */
  grading: z.string(),
});
export type GradingRow = z.infer<typeof GradingRow>;

export const SubmissionRow = z.object({
  id: z.string(),
  challenge: z.string(),
  at: z.int(),
  afterSolution: z.int(),
  practice: z.int(),
  grade: Grade.nullable(),
  speedup: z.number().nullable(),
  source: z.string(),
});
export type SubmissionRow = z.infer<typeof SubmissionRow>;

/** Browsers and the table `displacedWork` keep these as JSON, so every later release has to read them as they are here. */
export const WorkRecord = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("try"), row: Try }),
  z.object({ kind: z.literal("solution"), row: OpenedSolution }),
  z.object({ kind: z.literal("submission"), row: SubmissionRow, gradings: z.array(GradingRow) }),
  z.object({ kind: z.literal("item"), row: StoredItem }),
]);
export type WorkRecord = z.infer<typeof WorkRecord>;

/** A record that is read only if it is wanted, as a submission or a draft can be large. */
export interface NamedRecord {
  /** Within an account, two records with the same name have the same content. */
  name: string;
  read(): WorkRecord;
}

const SubmissionState = z.object({ id: z.string(), lastGraded: z.int().nullable() });

export function gradingRows(db: Database, submission: string): GradingRow[] {
  const sql = "SELECT at, grade, speedup, grading FROM gradings WHERE submission = :submission ORDER BY number";
  return db.rows(GradingRow, sql, { submission });
}

function tryRecords(db: Database, account: number): NamedRecord[] {
  return triesOf(db, account).map((row) => ({
    name: `try:${row.key}:${row.id}:${row.at}`,
    read: () => ({ kind: "try", row }),
  }));
}

function solutionRecords(db: Database, account: number): NamedRecord[] {
  const sql = "SELECT challenge, at FROM solutionsOpened WHERE account = :account";
  return db.rows(OpenedSolution, sql, { account }).map((row) => ({
    name: `solution:${row.challenge}:${row.at}`,
    read: () => ({ kind: "solution", row }),
  }));
}

function readSubmission(db: Database, id: string): WorkRecord {
  const sql =
    "SELECT id, challenge, at, afterSolution, practice, grade, speedup, source FROM submissions WHERE id = :id";
  return { kind: "submission", row: db.row(SubmissionRow, sql, { id }), gradings: gradingRows(db, id) };
}

function submissionRecords(db: Database, account: number): NamedRecord[] {
  const submissions = db.rows(
    SubmissionState,
    `SELECT id, (SELECT max(coalesce(at, 0)) FROM gradings WHERE submission = s.id) AS lastGraded
     FROM submissions s WHERE account = :account ORDER BY at`,
    { account },
  );
  return submissions.map(({ id, lastGraded }) => ({
    name: `submission:${id}:${lastGraded ?? ""}`,
    read: () => readSubmission(db, id),
  }));
}

function itemRecords(db: Database, account: number): NamedRecord[] {
  return Object.entries(writeTimesSince(db, account, 0)).map(([name, written]) => ({
    name: `item:${name}:${written}`,
    read: () => ({ kind: "item", row: orNotFound(storedItem(db, account, name), "item") }),
  }));
}

/** All that an account's grades come from. */
export function gradedRecords(db: Database, account: number): NamedRecord[] {
  return [...tryRecords(db, account), ...solutionRecords(db, account), ...submissionRecords(db, account)];
}

export function allRecords(db: Database, account: number): NamedRecord[] {
  return [...gradedRecords(db, account), ...itemRecords(db, account)];
}

/** It changes whenever `gradedRecords` does, and is far quicker to make. */
export function gradedFingerprint(db: Database, account: number): string {
  return db.value(
    z.string(),
    `SELECT (SELECT coalesce(max(revision), 0) FROM answers WHERE account = :account)
       || '-' || (SELECT count(*) FROM solutionsOpened WHERE account = :account)
       || '-' || (SELECT count(*) FROM submissions WHERE account = :account)
       || '-' || (SELECT count(*) FROM submissions JOIN gradings ON submission = id WHERE account = :account)`,
    { account },
  );
}
