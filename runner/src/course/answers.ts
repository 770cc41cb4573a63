import type { GivenAnswer, Marked, Unmarked } from "../protocol/learning";
import type { Answer, Question } from "../protocol/quizzes";
import { type Mark, mark } from "../quizzes/marking";
import type { Database } from "./database";
import { nextRevision } from "./items";
import { lessonOf, type Syllabus, type Version } from "./syllabus";

/** Besides the first, which is the one that is graded. */
const TRIES_KEPT = 20;

function keepVersion(db: Database, { version, key, wording, question }: Version): void {
  db.run(
    "INSERT INTO questions VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET served = excluded.served",
    ...[version, key, wording, JSON.stringify(question), Date.now()],
  );
}

export function keepVersions(db: Database, { questions }: Syllabus): void {
  db.transaction(() => questions.forEach((version) => keepVersion(db, version)));
}

/** A page that was opened before an edit is marked by what it showed. */
function versionAsked(db: Database, syllabus: Syllabus, { key, wording }: GivenAnswer): Version | undefined {
  const current = syllabus.questions.get(key);
  if (wording === undefined || current?.wording === wording) return current;
  const sql = "SELECT version, body FROM questions WHERE key = ? AND wording = ? ORDER BY served DESC LIMIT 1";
  const row = db.get<{ version: string; body: string }>(sql, key, wording);
  return row && { key, wording, version: row.version, question: JSON.parse(row.body) as Question };
}

function store(db: Database, account: number, id: string, asked: Version, answer: Answer, result: Mark): void {
  const { key, version } = asked;
  if (db.get("SELECT 1 FROM answers WHERE account = ? AND key = ? AND id = ?", account, key, id)) return;
  // A restored database may be from before this version.
  if (!db.get("SELECT 1 FROM questions WHERE version = ?", version)) keepVersion(db, asked);
  const tries =
    db.value<number | null>("SELECT max(try) FROM answers WHERE account = ? AND key = ?", account, key) ?? 0;
  db.run(
    "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    ...[account, key, tries + 1, id, version, JSON.stringify(answer), result, Date.now(), nextRevision(db, account)],
  );
  db.run(
    "DELETE FROM answers WHERE account = ? AND key = ? AND try BETWEEN 2 AND ?",
    account,
    key,
    tries + 1 - TRIES_KEPT,
  );
}

/** Marks answers in order, and stores them if there is an account. Only an account may see an assigned lesson's. */
export function markAnswers(
  db: Database,
  syllabus: Syllabus,
  account: number | undefined,
  answers: GivenAnswer[],
): (Marked | Unmarked)[] {
  const assigned = (key: string): boolean =>
    db.get("SELECT 1 FROM assignments WHERE kind = 'lesson' AND name = ?", lessonOf(key)) !== undefined;
  const markOne = (given: GivenAnswer): Marked | Unmarked => {
    const { id, key } = given;
    const answer = "chosen" in given.answer ? { chosen: [...new Set(given.answer.chosen)].sort() } : given.answer;
    const asked = versionAsked(db, syllabus, given);
    const result = asked && mark(asked.question, answer);
    if (!asked || !result) return { key, reason: "changed" };
    if (account !== undefined) store(db, account, id, asked, answer, result);
    else if (asked.question.type !== "prediction" && assigned(key)) return { key, reason: "sign-in" };
    return { key, answer, mark: result, wording: asked.wording, question: asked.question };
  };
  return account === undefined ? answers.map(markOne) : db.transaction(() => answers.map(markOne));
}

/** The latest answer to each question, as it was asked, if that came after the revision. */
export function answersSince(db: Database, account: number, since: number): Marked[] {
  const sql = `SELECT a.key, max(try), answer, mark, wording, body FROM answers a JOIN questions USING (version)
               WHERE account = ? AND revision > ? GROUP BY a.key`;
  return db
    .all<Record<"key" | "answer" | "wording" | "body", string> & { mark: Mark }>(sql, account, since)
    .map(({ key, answer, mark, wording, body }) => ({
      ...{ key, mark, wording },
      answer: JSON.parse(answer) as Answer,
      question: JSON.parse(body) as Question,
    }));
}
