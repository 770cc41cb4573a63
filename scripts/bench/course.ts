// Measures how quickly a teacher's pages come for a very large class.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import * as z from "zod";
import type { TextTable } from "../../runner/src/charts/textTables";
import { createAccount, hashPassword } from "../../runner/src/course/accounts/accounts";
import { markAnswers } from "../../runner/src/course/work/answers";
import { storeQuestionVersions } from "../../runner/src/course/work/questionVersions";
import { assign } from "../../runner/src/course/classes/assignments";
import { createClass } from "../../runner/src/course/classes/classes";
import { addMember } from "../../runner/src/course/classes/members";
import { type Database, openDatabase } from "../../runner/src/course/database/database";
import { storeItems } from "../../runner/src/course/work/items";
import { recordGrading } from "../../runner/src/course/work/gradings";
import { submit } from "../../runner/src/course/work/submissions";
import { loadSyllabus } from "../../runner/src/course/syllabus";
import { ungraded } from "../../runner/src/protocol/grades";
import type { Answer, Question } from "../../runner/src/protocol/quizzes";
import { median } from "../../runner/src/statistics/intervals";
import { root } from "../steps";
import { Learner } from "./learners";
import { withTemporaryFolder } from "./processes";
import { withServer } from "./server";
import { formatMs } from "./timing";

const STUDENTS = 2000;
const ANSWERS_EACH = 100;
const SUBMISSIONS_EACH = 10;
const FEEDBACK_EACH = 20;
const TEACHER = { name: "Teacher", email: "teacher@example.edu", password: randomUUID() };

/** `count` of the items, from the one at `start`, going round to the first if need be. */
function takeFrom<T>(items: T[], start: number, count: number): T[] {
  return [...items, ...items].slice(start % items.length).slice(0, count);
}

/** An answer that differs from one student to the next. */
function answerOf(question: Question, studentNumber: number): Answer {
  if (question.type === "number") return { value: studentNumber % 9 };
  return { chosen: takeFrom(question.options, studentNumber, 1).map(({ id }) => id) };
}

/** One class with every lesson and challenge assigned. Returns its path in the API, and its first lesson. */
function createLargeClass(db: Database, passwordHash: string): { path: string; lesson: string } {
  const syllabus = loadSyllabus({ content: join(root, "content"), examples: join(root, "examples") });
  const questions = [...syllabus.questions.values()];
  const challenges = [...syllabus.challenges.values()];
  storeQuestionVersions(db, syllabus);
  const id = createClass(db, "Large", createAccount(db, TEACHER, "instructor", passwordHash).id);
  const terms = { due: Date.now(), points: 10 };
  for (const { name } of syllabus.lessons) assign(db, syllabus, id, { kind: "lesson", name }, terms);
  for (const { name } of challenges) assign(db, syllabus, id, { kind: "challenge", name }, terms);
  for (let number = 0; number < STUDENTS; number++) {
    // Multiplying by a prime shuffles the names, so that the server has to sort them.
    const person = { name: `Student ${(number * 7919) % STUDENTS}`, email: `s${number}@example.edu` };
    const student = createAccount(db, person, "student", passwordHash).id;
    addMember(db, id, student, "student");
    const answers = takeFrom(questions, number, ANSWERS_EACH).map(({ key, question }) => ({
      id: key,
      key,
      answer: answerOf(question, number),
    }));
    markAnswers(db, syllabus, student, answers);
    for (const { name, original } of takeFrom(challenges, number, SUBMISSIONS_EACH)) {
      recordGrading(db, submit(db, student, name, original, 1), ungraded({ status: "crashed", message: "" }));
    }
    const items = takeFrom(syllabus.lessons, number, FEEDBACK_EACH).map(({ name }) => ({
      name: `feedback:${name}`,
      value: { depth: 1 + (number % 10) },
    }));
    storeItems(db, student, { browser: "", since: 0, items });
  }
  return { path: `api/v1/classes/${id}`, lesson: syllabus.lessons[0]?.name ?? "" };
}

/** From request to last byte, in milliseconds. */
async function timeRequest(url: string, { headers }: Learner): Promise<number> {
  const start = performance.now();
  const response = await fetch(url, { headers });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url}: ${text}`);
  return performance.now() - start;
}

async function timeTeachersPages(address: string, path: string, lesson: string, runs: number): Promise<string[][]> {
  const teacher = await Learner.signIn(address, TEACHER);
  const routes = {
    Dashboard: "progress",
    "Gradebook, CSV": "gradebook.csv",
    "Gradebook, Canvas": "gradebook.csv?format=canvas",
    "A lesson's questions": `questions/${lesson}`,
    Submissions: "submissions",
    Feedback: "feedback",
  };
  const rows: string[][] = [];
  for (const [title, route] of Object.entries(routes)) {
    const times: number[] = [];
    while (times.length < runs) times.push(await timeRequest(`${address}${path}/${route}`, teacher));
    rows.push([title, formatMs(median(times)), formatMs(Math.max(...times))]);
  }
  return rows;
}

/** Over HTTP, on a server that has just started. */
export function courseSpeed(runs: number): Promise<TextTable[]> {
  return withTemporaryFolder(async (data) => {
    const db = openDatabase(data);
    const passwordHash = await hashPassword(TEACHER.password);
    const { path, lesson } = db.transaction(() => createLargeClass(db, passwordHash));
    const counts = ["answers", "submissions"].map(
      (table) => `${db.value(z.int(), `SELECT count(*) FROM ${table}`).toLocaleString("en")} ${table}`,
    );
    db.close();
    const serveOptions = ["--course", "--data", data];
    const rows = await withServer(({ address }) => timeTeachersPages(address, path, lesson, runs), serveOptions);
    const headings = [
      `${STUDENTS.toLocaleString("en")} students, ${counts.join(", ")}`,
      `Median of ${runs}`,
      "Slowest",
    ];
    return [[headings, ...rows]];
  });
}
