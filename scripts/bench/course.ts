import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAccount, hashPassword } from "../../runner/src/course/accounts/accounts";
import { storeQuestionVersions, markAnswers } from "../../runner/src/course/work/answers";
import { assign } from "../../runner/src/course/classes/assignments";
import { addMember, createClass } from "../../runner/src/course/classes/classes";
import { type Database, openDatabase } from "../../runner/src/course/database/database";
import { storeItems } from "../../runner/src/course/work/items";
import { recordGrading } from "../../runner/src/course/work/gradings";
import { submit } from "../../runner/src/course/work/submissions";
import { loadSyllabus } from "../../runner/src/course/syllabus";
import { ungraded } from "../../runner/src/protocol/grades";
import { median } from "../../runner/src/statistics/intervals";
import { root } from "../steps";
import { Learner } from "./learners";
import { withServer } from "./server";

const STUDENTS = 2000;
const ANSWERS_EACH = 100;
const SUBMISSIONS_EACH = 10;
const TEACHER = { name: "Teacher", email: "teacher@example.edu", password: randomUUID() };

/** One class with every lesson and challenge assigned. Returns its path in the API, and its first lesson. */
function fill(db: Database, passwordHash: string): { path: string; lesson: string } {
  const syllabus = loadSyllabus({ content: join(root, "content"), examples: join(root, "examples") });
  const questions = [...syllabus.questions.values()];
  const challenges = [...syllabus.challenges.values()];
  storeQuestionVersions(db, syllabus);
  const id = createClass(db, "Large", createAccount(db, TEACHER, "instructor", passwordHash).id);
  const terms = { due: Date.now(), points: 10 };
  for (const { name } of syllabus.lessons) assign(db, syllabus, id, { kind: "lesson", name }, terms);
  for (const { name } of challenges) assign(db, syllabus, id, { kind: "challenge", name }, terms);
  for (let number = 0; number < STUDENTS; number++) {
    const person = { name: `Student ${(number * 7919) % STUDENTS}`, email: `s${number}@example.edu` };
    const student = createAccount(db, person, "student", passwordHash).id;
    addMember(db, id, student, "student");
    const share = <T>(all: T[], count: number): T[] => [...all, ...all].slice(number % all.length).slice(0, count);
    const answers = share(questions, ANSWERS_EACH).map(({ key, question }) => ({
      id: key,
      key,
      answer:
        question.type === "number" ? { value: number % 9 } : { chosen: share(question.options, 1).map(({ id }) => id) },
    }));
    markAnswers(db, syllabus, student, answers);
    for (const { name, original } of share(challenges, SUBMISSIONS_EACH)) {
      recordGrading(db, submit(db, student, name, original, 1), ungraded({ status: "crashed", message: "" }));
    }
    const items = share(syllabus.lessons, 20).map(({ name }) => ({
      name: `feedback:${name}`,
      value: { depth: 1 + (number % 10) },
    }));
    storeItems(db, student, { browser: "", since: 0, items });
  }
  return { path: `api/v1/classes/${id}`, lesson: syllabus.lessons[0]?.name ?? "" };
}

/** From request to last byte, over HTTP, on a server that has just started. */
export async function courseSpeed(runs: number): Promise<string[][]> {
  const data = mkdtempSync(join(tmpdir(), "hotpath-bench-"));
  try {
    const db = openDatabase(data);
    const passwordHash = await hashPassword(TEACHER.password);
    const { path, lesson } = db.transaction(() => fill(db, passwordHash));
    const counts = ["answers", "submissions"].map(
      (table) => `${db.value<number>(`SELECT count(*) FROM ${table}`)?.toLocaleString("en")} ${table}`,
    );
    db.close();
    const requests = {
      Dashboard: "progress",
      "Gradebook, CSV": "gradebook.csv",
      "Gradebook, Canvas": "gradebook.csv?format=canvas",
      "A lesson's questions": `questions/${lesson}`,
      Submissions: "submissions",
      Feedback: "feedback",
    };
    return await withServer(
      async ({ address }) => {
        const { headers } = await Learner.signIn(address, TEACHER);
        const rows = [
          [`${STUDENTS.toLocaleString("en")} students, ${counts.join(", ")}`, `Median of ${runs}`, "Slowest"],
        ];
        for (const [title, part] of Object.entries(requests)) {
          const times: number[] = [];
          while (times.length < runs) {
            const start = performance.now();
            const response = await fetch(`${address}${path}/${part}`, { headers });
            const text = await response.text();
            if (!response.ok) throw new Error(`${title}: ${text}`);
            times.push(performance.now() - start);
          }
          rows.push([title, ...[median(times), Math.max(...times)].map((ms) => `${Math.round(ms)} ms`)]);
        }
        return rows;
      },
      ["--course", "--data", data],
    );
  } finally {
    rmSync(data, { recursive: true });
  }
}
