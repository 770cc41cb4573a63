import type { Feedback } from "../../protocol/learning";
import { FEWEST_RESPONSES } from "../../protocol/limits";
import type { Answer, Question } from "../../protocol/quizzes";
import type { FeedbackReport, Mean, QuestionReport } from "../../protocol/teaching";
import type { Mark } from "../../quizzes/marking";
import { meanInterval } from "../../statistics/intervals";
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";

const STUDENTS = "SELECT account FROM members WHERE class = ?1 AND role = 'student'";

/** How a class first answered each of a lesson's questions. An edited question's earlier versions are reported apart. */
export function questionReports(db: Database, syllabus: Syllabus, classId: number, lesson: string): QuestionReport[] {
  const reports = new Map<string, QuestionReport>();
  for (const key of syllabus.lessons.find(({ name }) => name === lesson)?.keys ?? []) {
    const current = syllabus.questions.get(key);
    if (current) reports.set(current.version, { question: current.question, current: true, answers: [] });
  }
  const rows = db.all<{ version: string; answer: string; mark: Mark; students: number }>(
    // In ASCII, "0" follows "/".
    `SELECT version, answer, mark, count(*) AS students FROM answers
     WHERE account IN (${STUDENTS}) AND key > ?2 || '/' AND key < ?2 || '0' AND try = 1
     GROUP BY version, answer ORDER BY students DESC, answer`,
    ...[classId, lesson],
  );
  for (const { version, answer, mark, students } of rows) {
    const body = (): string => db.value<string>("SELECT body FROM questions WHERE version = ?", version) as string;
    const report = reports.get(version) ?? { question: JSON.parse(body()) as Question, current: false, answers: [] };
    report.answers.push({ answer: JSON.parse(answer) as Answer, mark, students });
    reports.set(version, report);
  }
  return [...reports.values()];
}

function meanOf(given: (number | undefined)[]): Mean | null {
  const values = given.filter((value) => value !== undefined);
  return values.length < FEWEST_RESPONSES ? null : { ...meanInterval(values), count: values.length };
}

/** Nothing in it says who gave what, not even its order. */
export function feedbackReport(db: Database, syllabus: Syllabus, classId: number): FeedbackReport {
  const given = new Map(
    db
      .all<{ name: string; responses: string }>(
        `SELECT name, json_group_array(json(value)) AS responses FROM items
         WHERE account IN (${STUDENTS}) AND name GLOB 'feedback:*' AND value NOT IN ('null', '{}') GROUP BY name`,
        classId,
      )
      .map(({ name, responses }) => [name, JSON.parse(responses) as Feedback[]]),
  );
  const lessons = syllabus.lessons.flatMap(({ name, title }) => {
    const responses = given.get(`feedback:${name}`);
    if (!responses) return [];
    const shown = responses.length < FEWEST_RESPONSES ? [] : responses;
    const comments = shown.flatMap(({ comment }) => comment?.trim() || []).sort();
    const depth = meanOf(shown.map((each) => each.depth));
    const clarity = meanOf(shown.map((each) => each.clarity));
    return [{ name, title, responses: responses.length, depth, clarity, comments }];
  });

  const pairs = db.all<{ start: number; finish: number }>(
    `SELECT a.value + 0 AS start, b.value + 0 AS finish FROM items a JOIN items b USING (account)
     WHERE account IN (${STUDENTS}) AND a.name = 'rating:start' AND b.name = 'rating:end'
       AND a.value != 'null' AND b.value != 'null'`,
    classId,
  );
  const gain = meanOf(pairs.map(({ start, finish }) => finish - start));
  const counts = (moment: "start" | "finish"): number[] =>
    Array.from({ length: gain ? 10 : 0 }, (_, at) => pairs.filter((pair) => pair[moment] === at + 1).length);
  return { lessons, selfRating: { paired: pairs.length, start: counts("start"), end: counts("finish"), gain } };
}
