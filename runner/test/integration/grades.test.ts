// What a submission earns, what is kept of its gradings, and how the grades leave for Canvas and Moodle.
import { recordGrading } from "@runner/course/work/gradings";
import { submit } from "@runner/course/work/submissions";
import { RATE_LIMITS } from "@runner/http/course/rateLimits";
import { ungraded } from "@runner/protocol/grades";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { RELEASED_ANSWERS, releasedData } from "../releasedCourse";
import { classroom } from "./classroom";

const HOUR = 3600_000;
const CHALLENGE = "challenges/large-orders";
const hourlyLimit = RATE_LIMITS.submissions.points;

let room;
beforeAll(async () => {
  RATE_LIMITS.submissions.points = 2;
  room = await classroom();
});
afterAll(() => {
  RATE_LIMITS.submissions.points = hourlyLimit;
  return room.close();
});

const assign = (teacher, work, points, due = null) =>
  teacher.ok("PUT", `${teacher.at}/assignments/${work}`, { due, points });
const scores = async (teacher) =>
  (await teacher.ok("GET", `${teacher.at}/progress`)).students.map(({ scores }) => scores[0]);
const gradebook = async (teacher, query) =>
  parse(await teacher.ok("GET", `${teacher.at}/gradebook.csv?${query}`), { bom: true });

/** No code is sure of a given grade on every machine, so this stores one before the grader can look. */
function submitGraded(student, grade) {
  const id = submit(room.db, student.account.id, "large-orders", "does not compile", 3);
  recordGrading(room.db, id, { ...ungraded({ status: "ok", message: "" }), grade });
  return id;
}

test("nothing submitted after opening the model solution earns points, unless the class allows it", async () => {
  const teacher = await room.teacher("Strict");
  const copier = await teacher.student("Copier");
  const early = await teacher.student("Early");
  const honest = await teacher.student("Honest");
  await early.ok("POST", `${CHALLENGE}/solution`);
  await assign(teacher, "challenge/large-orders", 9, Date.now() - HOUR);
  submitGraded(honest, "pass");
  for (const student of [copier, honest]) await student.ok("POST", `${CHALLENGE}/solution`);
  for (const student of [copier, early, honest]) submitGraded(student, "stretch");

  const nothing = { points: 0, state: "done", late: true, afterSolution: true };
  expect(await scores(teacher)).toEqual([nothing, nothing, { points: 9, state: "done", late: true }]);
  expect((await gradebook(teacher, "format=moodle")).map((row) => row[3])).toEqual([expect.any(String), "0", "0", "9"]);
  expect(await copier.ok("GET", "me/assignments")).toMatchObject([{ score: nothing }]);
  expect(await copier.ok("GET", `${CHALLENGE}/submissions`)).toMatchObject([{ grade: "stretch", practice: true }]);

  await teacher.ok("PATCH", teacher.at, { countAfterSolution: true });
  expect((await scores(teacher)).map(({ points }) => points)).toEqual([9, 9, 9]);
});

test("measuring again adds a record, keeps the date, and uses the student's limit whoever asks", async () => {
  const teacher = await room.teacher("Again");
  const student = await teacher.student("Una");
  const [first, second, third] = ["unclear", "not-graded", "unclear"].map((grade) => submitGraded(student, grade));
  const before = await student.ok("GET", `submissions/${first}`);
  const measureAgain = (who, id) => who.send("POST", `submissions/${id}/regrading`);

  expect((await measureAgain(student, first)).value).toMatchObject({ grade: null, gradings: before.gradings });
  const after = await student.graded(first);
  expect(after).toMatchObject({ at: before.at, grade: "failed", grading: { status: "compile-error" } });
  expect(after.gradings).toEqual([...before.gradings, { at: expect.any(Number), grade: "failed", speedup: null }]);
  // A refusal uses none of the limit.
  expect((await measureAgain(student, first)).status).toBe(409);

  expect((await measureAgain(teacher, second)).status).toBe(200);
  expect(await measureAgain(student, third)).toMatchObject({ status: 429, message: expect.stringMatching(/too many/) });
  expect((await student.send("POST", `${CHALLENGE}/submissions`, { source: "" })).status).toBe(429);
  expect((await student.ok("GET", `submissions/${third}`)).grade).toBe("unclear");

  await student.graded(second);
  const { gradings } = await student.ok("GET", "me/export");
  const gradesOf = (id) => gradings.filter(({ submission }) => submission === id).map(({ grading }) => grading.grade);
  expect([first, second, third].map(gradesOf)).toEqual([["unclear", "failed"], ["not-graded", "failed"], ["unclear"]]);
});

test("a grading that arrives for a submission that has one changes nothing", async () => {
  const student = await (await room.teacher("Twice")).student("Dup");
  const id = submitGraded(student, "pass");
  recordGrading(room.db, id, ungraded({ status: "crashed", message: "" }));
  expect(await student.ok("GET", `submissions/${id}`)).toMatchObject({ grade: "pass", gradings: [{ grade: "pass" }] });
});

test("an upgrade keeps every stored grade and its points, even one that followed the solution", async () => {
  const upgraded = await classroom({ data: releasedData() });
  onTestFinished(() => upgraded.close());
  const teacher = upgraded.visitor();
  await teacher.signIn("ida@example.edu");
  teacher.at = `classes/${RELEASED_ANSWERS.class.id}`;
  expect(await teacher.ok("GET", `${teacher.at}/submissions`)).toMatchObject(RELEASED_ANSWERS.submissions);
  for (const { id, grade, speedup } of RELEASED_ANSWERS.submissions) {
    const expected = { practice: false, grading: { grade }, gradings: [{ at: null, grade, speedup }] };
    expect(await teacher.ok("GET", `submissions/${id}`)).toMatchObject(expected);
  }
  const scoresOfBen = ({ students }) => students.find(({ name }) => name === "Ben Okri").scores;
  expect(scoresOfBen(await teacher.ok("GET", `${teacher.at}/progress`))).toEqual(
    scoresOfBen(RELEASED_ANSWERS.progress),
  );

  const ben = upgraded.visitor();
  await ben.signIn("ben@example.edu");
  expect((await ben.ok("GET", "me/export")).gradings).toMatchObject([{ at: null, grading: { grade: "stretch" } }]);
  expect((await ben.ok("POST", `${CHALLENGE}/submissions`, { source: "" })).practice).toBe(true);
});

test("Moodle's file has only the roster's addresses and no grade above 100, and a second file has the rest", async () => {
  const teacher = await room.teacher("Moodle");
  const stray = await teacher.student("Ada Byron", "ada@home.example");
  await assign(teacher, "lesson/caches", 150);
  await assign(teacher, "lesson/clocks", 2.555);
  await stray.answer("caches/one", "a");
  const strayRow = ["ada@home.example", "", "Ada Byron", "33.33", ""];
  expect((await gradebook(teacher, "format=moodle")).slice(1)).toEqual([strayRow]);

  const roster = "First name,Last name,ID number,Email address\nAda,Byron,007,ada@example.edu\n";
  await teacher.ok("POST", `${teacher.at}/roster`, Buffer.from(roster));
  const [{ token }] = (await teacher.ok("GET", teacher.at)).invitations;
  const listed = await room.visitor().register({ token }, "Ada");
  await listed.answer("clocks/tick", "a");
  expect(await gradebook(teacher, "format=moodle")).toEqual([
    ["Email address", "ID number", "Full name", "Caches (lesson) in percent", "Clocks (lesson)"],
    ["ada@example.edu", "007", "Ada Byron", "", "2.555"],
  ]);
  expect((await gradebook(teacher, "format=moodle&students=off-roster")).slice(1)).toEqual([strayRow]);
  expect(await gradebook(teacher, "format=moodle&students=all")).toHaveLength(3);
  expect(await gradebook(teacher, "format=plain")).toHaveLength(3);

  // One invited student does not make a roster of a class that mostly joined by its code.
  await teacher.student("Third");
  expect(await gradebook(teacher, "format=moodle")).toHaveLength(4);
});
