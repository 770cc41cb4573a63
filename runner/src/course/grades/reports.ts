// Summarises a class for its instructor: how each question was answered, and what feedback was given.
import * as z from "zod";
import { HIGHEST_RATING, Mark } from "../../protocol/learning";
import { FEWEST_RESPONSES } from "../../protocol/limits";
import { Answer } from "../../protocol/quizzes";
import type { FeedbackReport, Mean, QuestionReport } from "../../protocol/teaching";
import { meanInterval } from "../../statistics/intervals";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";
import { questionByVersion } from "../work/questionVersions";

const STUDENTS = "SELECT account FROM members WHERE class = :classId AND role = 'student'";

const AnswerCount = z.object({ version: z.string(), answer: jsonColumn(Answer), mark: Mark, students: z.int() });

const StoredFeedback = z.object({
  depth: z.number().optional(),
  clarity: z.number().optional(),
  comment: z.string().optional(),
});
const FeedbackRow = z.object({ name: z.string(), responses: jsonColumn(z.array(StoredFeedback)) });
const RatingPair = z.object({ start: z.number(), finish: z.number() });

/** The commonest first. */
function firstTryCounts(db: Database, classId: number, lesson: string): z.infer<typeof AnswerCount>[] {
  // The keys that start with "LESSON/" are a range that the index can find. In ASCII, "0" follows "/".
  return db.rows(
    AnswerCount,
    `SELECT version, answer, mark, count(*) AS students FROM answers
     WHERE account IN (${STUDENTS}) AND key > :lesson || '/' AND key < :lesson || '0' AND try = 1
     GROUP BY version, answer ORDER BY students DESC, answer`,
    { classId, lesson },
  );
}

/** How a class first answered each of a lesson's questions. An edited question's earlier versions are reported apart. */
export function questionReports(db: Database, syllabus: Syllabus, classId: number, lesson: string): QuestionReport[] {
  const byVersion = new Map<string, QuestionReport>();
  const keys = syllabus.lessons.find(({ name }) => name === lesson)?.keys ?? [];
  for (const key of keys) {
    const current = syllabus.questions.get(key);
    if (current) byVersion.set(current.version, { question: current.question, current: true, answers: [] });
  }
  for (const { version, answer, mark, students } of firstTryCounts(db, classId, lesson)) {
    const report = byVersion.get(version) ?? { question: questionByVersion(db, version), current: false, answers: [] };
    report.answers.push({ answer, mark, students });
    byVersion.set(version, report);
  }
  return [...byVersion.values()];
}

/** Null if so few gave a value that the mean could identify them. */
function meanOf(given: (number | undefined)[]): Mean | null {
  const values = given.filter((value) => value !== undefined);
  if (values.length < FEWEST_RESPONSES) return null;
  return { ...meanInterval(values), count: values.length };
}

function lessonFeedback(db: Database, syllabus: Syllabus, classId: number): FeedbackReport["lessons"] {
  const rows = db.rows(
    FeedbackRow,
    `SELECT name, json_group_array(json(value)) AS responses FROM items
     WHERE account IN (${STUDENTS}) AND name GLOB 'feedback:*' AND value NOT IN ('null', '{}') GROUP BY name`,
    { classId },
  );
  const byItemName = new Map(rows.map(({ name, responses }) => [name, responses]));
  const lessons: FeedbackReport["lessons"] = [];
  for (const { name, title } of syllabus.lessons) {
    const responses = byItemName.get(`feedback:${name}`);
    if (!responses) continue;
    const shown = responses.length < FEWEST_RESPONSES ? [] : responses;
    const comments = shown.map(({ comment = "" }) => comment.trim()).filter((comment) => comment !== "");
    lessons.push({
      name,
      title,
      responses: responses.length,
      depth: meanOf(shown.map(({ depth }) => depth)),
      clarity: meanOf(shown.map(({ clarity }) => clarity)),
      comments: comments.sort(),
    });
  }
  return lessons;
}

/** How many gave 1, how many gave 2, and so on. */
function histogramOf(ratings: number[]): number[] {
  return Array.from({ length: HIGHEST_RATING }, (_, index) => ratings.filter((rating) => rating === index + 1).length);
}

function selfRatings(db: Database, classId: number): FeedbackReport["selfRating"] {
  const pairs = db.rows(
    RatingPair,
    `SELECT CAST(a.value AS INTEGER) AS start, CAST(b.value AS INTEGER) AS finish FROM items a JOIN items b USING (account)
     WHERE account IN (${STUDENTS}) AND a.name = 'rating:start' AND b.name = 'rating:end'
       AND a.value != 'null' AND b.value != 'null'`,
    { classId },
  );
  const gain = meanOf(pairs.map(({ start, finish }) => finish - start));
  if (!gain) return { paired: pairs.length, start: [], end: [], gain };
  return {
    paired: pairs.length,
    start: histogramOf(pairs.map(({ start }) => start)),
    end: histogramOf(pairs.map(({ finish }) => finish)),
    gain,
  };
}

/** Nothing in it says who gave what, not even its order. */
export function feedbackReport(db: Database, syllabus: Syllabus, classId: number): FeedbackReport {
  return { lessons: lessonFeedback(db, syllabus, classId), selfRating: selfRatings(db, classId) };
}
