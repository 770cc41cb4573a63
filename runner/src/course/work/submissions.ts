// Stores the attempts at challenges, and who has opened a model solution.
import { randomUUID } from "node:crypto";
import type { Challenge } from "../../experiments/challenges";
import { blockHtml } from "../../experiments/questions";
import { Grade } from "../../protocol/grades";
import type { BestResult, ModelSolution, Submission, SubmissionSummary } from "../../protocol/learning";
import { SUBMISSIONS_PER_PAGE as PAGE } from "../../protocol/limits";
import type { ClassSubmission } from "../../protocol/teaching";
import { isUndecided } from "../../statistics/grades";
import type { Database } from "../database/database";
import { gradingsOf, latestGrading } from "./gradings";
import { Refusal } from "../refusal";

const SUMMARY = "s.id, challenge, at, grade, speedup, afterSolution, practice";

const withFlags = <Row extends SubmissionSummary>(row: Row): Row => ({
  ...row,
  afterSolution: Boolean(row.afterSolution),
  practice: Boolean(row.practice),
});

/** Refuses if a learner has as many waiting to be graded as they may. */
export function checkRoom(db: Database, account: number, most: number): void {
  const waiting =
    db.value<number>("SELECT count(*) FROM submissions WHERE account = ? AND grade IS NULL", account) ?? 0;
  if (waiting >= most) throw new Refusal(429, `There are ${waiting} submissions waiting already. Let one finish.`, 5);
}

/** Stores it, to be graded. Once the model solution has been opened, it is practice. Returns its id. */
export function submit(db: Database, account: number, challenge: string, source: string, mostWaiting: number): string {
  checkRoom(db, account, mostWaiting);
  const id = randomUUID();
  const sql = `INSERT INTO submissions (id, account, challenge, at, source, afterSolution, practice)
               SELECT ?1, ?2, ?3, ?4, ?5, count(*), count(*) FROM solutionsOpened WHERE account = ?2 AND challenge = ?3`;
  db.run(sql, id, account, challenge, Date.now(), source);
  return id;
}

export type Stored = Omit<Submission, "progress" | "heldUp"> & { account: number };

export function submissionById(db: Database, id: string): Stored | undefined {
  const sql = `SELECT ${SUMMARY}, account, source FROM submissions s WHERE id = ?`;
  const row = db.get<Omit<Stored, "grading" | "gradings">>(sql, id);
  if (!row) return undefined;
  const grading = row.grade === null ? null : latestGrading(db, id);
  return { ...withFlags(row), grading, gradings: gradingsOf(db, id) };
}

/** Whether measuring it again would add to the queue. It refuses one that has been decided. */
export function needsReopening({ grade }: Pick<Stored, "grade">): boolean {
  if (!isUndecided(grade)) throw new Refusal(409, "Only an undecided submission is measured again. Submit anew.");
  return grade !== null;
}

/** Puts an undecided submission back in the queue. It keeps its date, and its earlier gradings. */
export function reopen(db: Database, { id, account }: Stored, mostWaiting: number): void {
  checkRoom(db, account, mostWaiting);
  db.run("UPDATE submissions SET grade = NULL, speedup = NULL WHERE id = ? AND grade IN ('unclear', 'not-graded')", id);
}

export function ownSubmissions(db: Database, account: number, challenge: string): SubmissionSummary[] {
  const sql = `SELECT ${SUMMARY} FROM submissions s WHERE account = ? AND challenge = ? ORDER BY at DESC, rowid DESC LIMIT ${PAGE}`;
  return db.all<SubmissionSummary>(sql, account, challenge).map(withFlags);
}

export function classSubmissions(
  db: Database,
  classId: number,
  { challenge, student, page }: { challenge?: string; student?: number; page: number },
): ClassSubmission[] {
  const sql = `SELECT ${SUMMARY}, coalesce(nullif(listed ->> 'name', ''), name) AS student
               FROM members m JOIN accounts a ON a.id = m.account JOIN submissions s USING (account)
               WHERE class = ?1 AND m.role = 'student' AND (?2 IS NULL OR challenge = ?2) AND (?3 IS NULL OR a.id = ?3)
               ORDER BY at DESC, s.rowid DESC LIMIT ${PAGE} OFFSET ?4`;
  return db.all<ClassSubmission>(sql, classId, challenge ?? null, student ?? null, page * PAGE).map(withFlags);
}

/** The best result at each challenge that has been tried. */
export function challengeStandings(db: Database, account: number): BestResult[] {
  const sql =
    "SELECT challenge, grade, max(speedup) AS speedup FROM submissions WHERE account = ? GROUP BY challenge, grade";
  const order: (Grade | null)[] = ["stretch", "pass", "unclear", null, ...Grade.options];
  const worstFirst = db.all<BestResult>(sql, account).sort((a, b) => order.indexOf(b.grade) - order.indexOf(a.grade));
  return [...new Map(worstFirst.map((standing) => [standing.challenge, standing])).values()];
}

/** While a challenge is assigned to a student, its solution is shut until they pass it or it falls due. */
export function openSolution(db: Database, account: number, { name, solution, explanation }: Challenge): ModelSolution {
  const pending = `SELECT 1 FROM assignments a JOIN members USING (class)
                   WHERE account = ? AND role = 'student' AND kind = 'challenge' AND name = ? AND (due IS NULL OR due >= ?)`;
  const passed = "SELECT 1 FROM submissions WHERE account = ? AND challenge = ? AND grade IN ('pass', 'stretch')";
  if (db.get(pending, account, name, Date.now()) && !db.get(passed, account, name)) {
    throw new Refusal(
      403,
      "This challenge is assigned to you. Its solution opens when you pass, or after the due date.",
    );
  }
  db.run("INSERT OR IGNORE INTO solutionsOpened VALUES (?, ?, ?)", account, name, Date.now());
  return { source: solution, explanation: blockHtml(explanation) };
}
