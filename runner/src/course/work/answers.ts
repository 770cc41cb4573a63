// Marks a student's answers and stores each as a try, with the version of the question that it was given to.
import * as z from "zod";
import { type GivenAnswer, Mark, type Marked, type Unmarked } from "../../protocol/learning";
import { Answer } from "../../protocol/quizzes";
import { markAnswer } from "../../quizzes/marking";
import { isLessonAssignedToAnyClass } from "../classes/assignments";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import { lessonOf, type QuestionVersion, type Syllabus } from "../syllabus";
import {
  isVersionStored,
  latestStoredVersion,
  latestVersionWithWording,
  QuestionColumn,
  storeQuestionVersion,
} from "./questionVersions";
import { nextRevision } from "./revisions";

/** Besides the first, which is the one that is graded. */
const TRIES_KEPT = 20;
const TRY_COLUMNS = "key, try, id, version, answer, mark, at";

/** One try at a question, as it is stored. */
export const Try = z.object({
  key: z.string(),
  /** 1 for the first try at this question, 2 for the second, and so on. */
  try: z.int(),
  id: z.string(),
  version: z.string(),
  /** As JSON. */
  answer: z.string(),
  mark: Mark,
  at: z.int(),
});
export type Try = z.infer<typeof Try>;

const MarkedRow = z.object({
  key: z.string(),
  answer: jsonColumn(Answer),
  mark: Mark,
  wording: z.string(),
  question: QuestionColumn,
});

export function triesOf(db: Database, account: number): Try[] {
  return db.rows(Try, `SELECT ${TRY_COLUMNS} FROM answers WHERE account = :account ORDER BY key, try`, { account });
}

function triesAtQuestion(db: Database, account: number, key: string): Try[] {
  const sql = `SELECT ${TRY_COLUMNS} FROM answers WHERE account = :account AND key = :key ORDER BY try`;
  return db.rows(Try, sql, { account, key });
}

function insertTry(db: Database, account: number, row: Try): void {
  db.run(
    `INSERT INTO answers (account, ${TRY_COLUMNS}, revision)
     VALUES (:account, :key, :try, :id, :version, :answer, :mark, :at, :revision)`,
    { ...row, account, revision: nextRevision(db, account) },
  );
  db.run("DELETE FROM answers WHERE account = :account AND key = :key AND try BETWEEN 2 AND :lastDropped", {
    account,
    key: row.key,
    lastDropped: row.try - TRIES_KEPT,
  });
}

/** An answer whose id is stored already changes nothing, so a browser may send it again. */
function storeAnswer(db: Database, account: number, id: string, asked: QuestionVersion, marked: Marked): void {
  const { key, version } = asked;
  const sameId = "SELECT 1 FROM answers WHERE account = :account AND key = :key AND id = :id";
  if (db.exists(sameId, { account, key, id })) return;
  // A restored database may be from before this version.
  if (!isVersionStored(db, version)) storeQuestionVersion(db, asked);
  const previous = triesAtQuestion(db, account, key).at(-1) ?? { try: 0, at: 0 };
  insertTry(db, account, {
    key,
    try: previous.try + 1,
    id,
    version,
    answer: JSON.stringify(marked.answer),
    mark: marked.mark,
    // After a restore the tries are put in order by their times, so no two may share one.
    at: Math.max(Date.now(), previous.at + 1),
  });
}

/** A page that was opened before an edit is marked by the version that it showed. */
function versionAsked(db: Database, syllabus: Syllabus, { key, wording }: GivenAnswer): QuestionVersion | undefined {
  const current = syllabus.questions.get(key);
  if (wording === undefined || current?.wording === wording) return current;
  return latestVersionWithWording(db, key, wording);
}

/** The same options give the same text, so that a report can count equal answers. */
function normalise(answer: Answer): Answer {
  if (!("chosen" in answer)) return answer;
  return { chosen: [...new Set(answer.chosen)].sort() };
}

function markOne(db: Database, syllabus: Syllabus, account: number | undefined, given: GivenAnswer): Marked | Unmarked {
  const { id, key } = given;
  const asked = versionAsked(db, syllabus, given);
  if (!asked) return { key, reason: "changed" };
  const { question, wording } = asked;
  const answer = normalise(given.answer);
  const mark = markAnswer(question, answer);
  if (!mark) return { key, reason: "changed" };

  const marked: Marked = { key, answer, mark, wording, question };
  if (account !== undefined) {
    storeAnswer(db, account, id, asked, marked);
    return marked;
  }
  // Marking reveals the right answer, which a student must not be able to look up by signing out.
  const isGraded = question.type !== "prediction" && isLessonAssignedToAnyClass(db, lessonOf(key));
  return isGraded ? { key, reason: "sign-in" } : marked;
}

/** Marks answers in order, and stores them if there is an account. */
export function markAnswers(
  db: Database,
  syllabus: Syllabus,
  account: number | undefined,
  answers: GivenAnswer[],
): (Marked | Unmarked)[] {
  const markAll = (): (Marked | Unmarked)[] => answers.map((given) => markOne(db, syllabus, account, given));
  return account === undefined ? markAll() : db.transaction(markAll);
}

/** The latest answer to each question, with the question as it was asked, if it came after the revision. */
export function answersSince(db: Database, account: number, since: number): Marked[] {
  // Beside max(), SQLite takes the other columns from the row that has the maximum.
  return db.rows(
    MarkedRow,
    `SELECT a.key, max(try), answer, mark, wording, body AS question FROM answers a JOIN questions USING (version)
     WHERE account = :account AND revision > :since GROUP BY a.key`,
    { account, since },
  );
}

/** The version to store a recovered try under. If the restore lost its own version too, that is the current one. */
function versionForRecovery(db: Database, questions: Syllabus["questions"], { key, version }: Try): string | undefined {
  if (isVersionStored(db, version)) return version;
  const current = questions.get(key);
  if (current) storeQuestionVersion(db, current);
  return latestStoredVersion(db, key);
}

/**
 * Puts back a try that a restore lost, with its mark and its time, and ahead of any that were made after it. A try's
 * number never falls, so one that was not the first does not become the first by being recovered alone.
 */
export function recoverTry(db: Database, questions: Syllabus["questions"], account: number, recovered: Try): void {
  const { key } = recovered;
  const stored = triesAtQuestion(db, account, key);
  if (stored.some(({ id, at }) => id === recovered.id && at <= recovered.at)) return;
  const version = versionForRecovery(db, questions, recovered);
  if (version === undefined) return;

  const others = stored.filter(({ id }) => id !== recovered.id);
  const tries = [{ ...recovered, version }, ...others].sort((a, b) => a.at - b.at || a.try - b.try);
  db.run("DELETE FROM answers WHERE account = :account AND key = :key", { account, key });
  let number = 0;
  for (const row of tries) {
    number = Math.max(number + 1, row.try);
    insertTry(db, account, { ...row, try: number });
  }
}
