// Stores the attempts at challenges that students submit, and lists them.
import { randomUUID } from "node:crypto";
import * as z from "zod";
import { Grade } from "../../protocol/grades";
import { BestResult, type SubmissionSummary } from "../../protocol/learning";
import { SUBMISSIONS_PER_PAGE } from "../../protocol/limits";
import type { ClassSubmission } from "../../protocol/teaching";
import { isUndecided } from "../../statistics/grades";
import { BooleanColumn } from "../database/columns";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";
import { hasOpenedSolution } from "./solutions";

const RETRY_SECONDS = 5;
/** A submission that is still waiting, whose grade is null, ranks above the ones that failed. */
const BEST_GRADE_FIRST: (Grade | null)[] = ["stretch", "pass", "unclear", null, ...Grade.options];
const SUMMARY_COLUMNS = "s.id, challenge, at, grade, speedup, afterSolution, practice";

const SummaryRow = z.object({
  id: z.string(),
  challenge: z.string(),
  at: z.int(),
  grade: Grade.nullable(),
  speedup: z.number().nullable(),
  afterSolution: BooleanColumn,
  practice: BooleanColumn,
});
const ClassSubmissionRow = SummaryRow.extend({ student: z.string() });
const StoredSubmission = SummaryRow.extend({ account: z.int(), source: z.string() });
export type StoredSubmission = z.infer<typeof StoredSubmission>;

/** Refuses if a learner has as many submissions waiting to be graded as they may. */
export function checkWaitingLimit(db: Database, account: number, mostWaiting: number): void {
  const sql = "SELECT count(*) FROM submissions WHERE account = :account AND grade IS NULL";
  const waiting = db.value(z.int(), sql, { account });
  if (waiting >= mostWaiting) {
    throw new Refusal(429, `There are ${waiting} submissions waiting already. Let one finish.`, RETRY_SECONDS);
  }
}

/** Stores an attempt to be graded, and returns its id. Once the model solution has been opened, it is practice. */
export function submit(db: Database, account: number, challenge: string, source: string, mostWaiting: number): string {
  checkWaitingLimit(db, account, mostWaiting);
  const id = randomUUID();
  db.transaction(() => {
    const afterSolution = hasOpenedSolution(db, account, challenge);
    db.run(
      `INSERT INTO submissions (id, account, challenge, at, source, afterSolution, practice)
       VALUES (:id, :account, :challenge, :now, :source, :afterSolution, :practice)`,
      { id, account, challenge, now: Date.now(), source, afterSolution, practice: afterSolution },
    );
  });
  return id;
}

export function submissionById(db: Database, id: string): StoredSubmission | undefined {
  const sql = `SELECT ${SUMMARY_COLUMNS}, account, source FROM submissions s WHERE id = :id`;
  return db.optionalRow(StoredSubmission, sql, { id });
}

export function checkMayRegrade({ grade }: StoredSubmission): void {
  if (!isUndecided(grade)) throw new Refusal(409, "Only an undecided submission is measured again. Submit anew.");
}

/** Puts an undecided submission back in the grading queue. It keeps its date, and its earlier gradings. */
export function requeue(db: Database, { id, account }: StoredSubmission, mostWaiting: number): void {
  checkWaitingLimit(db, account, mostWaiting);
  const sql = `UPDATE submissions SET grade = NULL, speedup = NULL
               WHERE id = :id AND grade IN ('unclear', 'not-graded')`;
  db.run(sql, { id });
}

/** The latest first. */
export function ownSubmissions(db: Database, account: number, challenge: string): SubmissionSummary[] {
  return db.rows(
    SummaryRow,
    `SELECT ${SUMMARY_COLUMNS} FROM submissions s WHERE account = :account AND challenge = :challenge
     ORDER BY at DESC, rowid DESC LIMIT ${SUBMISSIONS_PER_PAGE}`,
    { account, challenge },
  );
}

/** The latest first. Each has its student's name from the roster, or else from their account. */
export function classSubmissions(
  db: Database,
  classId: number,
  { challenge, student, page }: { challenge?: string; student?: number; page: number },
): ClassSubmission[] {
  return db.rows(
    ClassSubmissionRow,
    `SELECT ${SUMMARY_COLUMNS}, coalesce(nullif(listed ->> 'name', ''), name) AS student
     FROM members m JOIN accounts a ON a.id = m.account JOIN submissions s USING (account)
     WHERE class = :classId AND m.role = 'student'
       AND (:challenge IS NULL OR challenge = :challenge)
       AND (:student IS NULL OR a.id = :student)
     ORDER BY at DESC, s.rowid DESC LIMIT ${SUBMISSIONS_PER_PAGE} OFFSET :offset`,
    { classId, challenge: challenge ?? null, student: student ?? null, offset: page * SUBMISSIONS_PER_PAGE },
  );
}

/** The best result at each challenge that has been tried. */
export function bestResults(db: Database, account: number): BestResult[] {
  const results = db.rows(
    BestResult,
    `SELECT challenge, grade, max(speedup) AS speedup FROM submissions
     WHERE account = :account GROUP BY challenge, grade`,
    { account },
  );
  const worstFirst = results.sort((a, b) => BEST_GRADE_FIRST.indexOf(b.grade) - BEST_GRADE_FIRST.indexOf(a.grade));
  const best = new Map<string, BestResult>();
  for (const result of worstFirst) best.set(result.challenge, result);
  return [...best.values()];
}
