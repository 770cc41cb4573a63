// Marks a student's answers and keeps their tries, with the version of the question that each was given to.
import type { GivenAnswer, Marked, Unmarked } from "../../protocol/learning";
import type { Answer, Question } from "../../protocol/quizzes";
import { type Mark, markAnswer } from "../../quizzes/marking";
import type { Database } from "../database/database";
import { nextRevision } from "./items";
import { lessonOf, type Syllabus, type QuestionVersion } from "../syllabus";

/** Besides the first, which is the one that is graded. */
const TRIES_KEPT = 20;

function keepVersion(db: Database, { version, key, wording, question }: QuestionVersion): void {
  db.run(
    "INSERT INTO questions VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET served = excluded.served",
    ...[version, key, wording, JSON.stringify(question), Date.now()],
  );
}

/** With no question edited it writes nothing, so a server can start while the database is locked or its disk is full. */
export function storeQuestionVersions(db: Database, { questions }: Syllabus): void {
  const latest = "SELECT version FROM questions WHERE key = ? ORDER BY served DESC LIMIT 1";
  const edited = [...questions.values()].filter(({ key, version }) => db.value(latest, key) !== version);
  if (edited.length === 0) return;
  db.patiently(() => db.transaction(() => edited.forEach((version) => keepVersion(db, version))));
}

/** A page that was opened before an edit is marked by what it showed. */
function versionAsked(db: Database, syllabus: Syllabus, { key, wording }: GivenAnswer): QuestionVersion | undefined {
  const current = syllabus.questions.get(key);
  if (wording === undefined || current?.wording === wording) return current;
  const sql = "SELECT version, body FROM questions WHERE key = ? AND wording = ? ORDER BY served DESC LIMIT 1";
  const row = db.get<{ version: string; body: string }>(sql, key, wording);
  return row && { key, wording, version: row.version, question: JSON.parse(row.body) as Question };
}

/** One try at a question, as it is stored. */
export interface Try {
  key: string;
  try: number;
  id: string;
  version: string;
  /** As JSON. */
  answer: string;
  mark: Mark;
  at: number;
}

const TRY_COLUMNS = "key, try, id, version, answer, mark, at";

export function triesOf(db: Database, account: number): Try[] {
  return db.all(`SELECT ${TRY_COLUMNS} FROM answers WHERE account = ? ORDER BY key, try`, account);
}

function addTry(db: Database, account: number, added: Try): void {
  const { key, id, version, answer, at } = added;
  const sql = `INSERT INTO answers (account, ${TRY_COLUMNS}, revision) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  db.run(sql, account, key, added.try, id, version, answer, added.mark, at, nextRevision(db, account));
  db.run(
    "DELETE FROM answers WHERE account = ? AND key = ? AND try BETWEEN 2 AND ?",
    account,
    key,
    added.try - TRIES_KEPT,
  );
}

function store(db: Database, account: number, id: string, asked: QuestionVersion, answer: Answer, result: Mark): void {
  const { key, version } = asked;
  if (db.get("SELECT 1 FROM answers WHERE account = ? AND key = ? AND id = ?", account, key, id)) return;
  // A restored database may be from before this version.
  if (!db.get("SELECT 1 FROM questions WHERE version = ?", version)) keepVersion(db, asked);
  const latest = "SELECT try, at FROM answers WHERE account = ? AND key = ? ORDER BY try DESC LIMIT 1";
  const last = db.get<Pick<Try, "try" | "at">>(latest, account, key) ?? { try: 0, at: 0 };
  // After a restore the tries are put in order by their times, so no two may share one.
  const at = Math.max(Date.now(), last.at + 1);
  addTry(db, account, { key, try: last.try + 1, id, version, answer: JSON.stringify(answer), mark: result, at });
}

/** The version to file a returning try under. If its own is lost too, that is the question as it is asked now. */
function versionOnFile(db: Database, questions: Syllabus["questions"], { key, version }: Try): string | undefined {
  if (db.get("SELECT 1 FROM questions WHERE version = ?", version)) return version;
  const current = questions.get(key);
  if (current) keepVersion(db, current);
  return db.value("SELECT version FROM questions WHERE key = ? ORDER BY served DESC LIMIT 1", key);
}

/**
 * Puts back a try that a restore took, with its mark and its time, and ahead of any that were made after it. A try's
 * number never falls, so one that was not the first does not become the first by coming back alone.
 */
export function recoverTry(db: Database, questions: Syllabus["questions"], account: number, returning: Try): void {
  const { key, id, at } = returning;
  const present = db.all<Try>(`SELECT ${TRY_COLUMNS} FROM answers WHERE account = ? AND key = ?`, account, key);
  if (present.some((each) => each.id === id && each.at <= at)) return;
  const version = versionOnFile(db, questions, returning);
  if (version === undefined) return;
  const tries = [{ ...returning, version }, ...present.filter((each) => each.id !== id)];
  tries.sort((a, b) => a.at - b.at || a.try - b.try);
  db.run("DELETE FROM answers WHERE account = ? AND key = ?", account, key);
  let number = 0;
  for (const each of tries) {
    number = Math.max(number + 1, each.try);
    addTry(db, account, { ...each, try: number });
  }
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
    const result = asked && markAnswer(asked.question, answer);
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
      key,
      mark,
      wording,
      answer: JSON.parse(answer) as Answer,
      question: JSON.parse(body) as Question,
    }));
}
