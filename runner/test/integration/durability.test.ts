import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { loadSyllabus } from "@runner/course/syllabus";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../scratch";
import { serve } from "../serving";
import { Visitor } from "../visitor";

const syllabus = loadSyllabus({ content: "content", examples: "examples" });
const numeric = [...syllabus.questions.values()]
  .filter(({ question }) => question.type === "number")
  .map(({ key }) => key);

const hotpath = (...args) =>
  promisify(execFile)(process.execPath, ["bin/hotpath.mjs", ...args, "--json"])
    .catch((error) => error)
    .then(({ stdout }) => JSON.parse(stdout));

async function start(data) {
  const server = await serve(data, "--course");
  onTestFinished(() => server.stop());
  return server;
}

async function course() {
  const data = scratch();
  const server = await start(data);
  const teacher = await new Visitor(server.origin).register({ token: server.token }, "Ida");
  const { code } = await teacher.ok("POST", "classes", { name: "Class" });
  return { data, server, teacher, student: await new Visitor(server.origin).register({ code }, "Sam") };
}
const answersOf = async (student) => (await student.ok("GET", "me/export")).answers.map(({ answer }) => answer.value);

test("every acknowledged answer and submission survives kill -9, and the submission is then graded", async () => {
  const { data, server, student } = await course();
  const source = syllabus.challenges.get("large-orders").wrong;
  const acknowledged = [];
  let submission;
  const write = async (lane) => {
    for (let value = lane; ; value += 4) {
      await student.answer(numeric[value % numeric.length], value);
      if (acknowledged.push(value) !== 60) continue;
      submission = await student.ok("POST", "challenges/large-orders/submissions", { source });
      await server.stop("SIGKILL");
    }
  };
  await Promise.allSettled([0, 1, 2, 3].map(write));
  expect(submission.grade).toBeNull();

  const again = await start(data);
  expect(again.link).toBeUndefined();
  student.origin = again.origin;
  expect(await answersOf(student)).toEqual(expect.arrayContaining(acknowledged));
  expect(await student.graded(submission.id)).toMatchObject({ source, grade: "wrong" });
});

test("backup and restore work while it serves, and a bad file changes nothing", async () => {
  const { data, student, server } = await course();
  const elsewhere = scratch({ "notes.txt": "Not a database. ".repeat(100), "empty.db": "" });
  const file = join(elsewhere, "it's monday.db");
  await student.answer(numeric[0], 1);
  let writing = true;
  const writer = (async () => {
    while (writing) await student.sync({ "hints:x": await new Promise((done) => setTimeout(done, 20, Date.now())) });
  })();
  expect(await hotpath("backup", file, "--data", data)).toMatchObject({ status: "ok" });
  writing = false;
  await writer;
  expect((await hotpath("backup", file, "--data", data)).message).toMatch(/never overwrites/);
  expect((await hotpath("backup", `${file}2`, "--data", elsewhere)).message).toMatch(/There is no database in/);
  await student.answer(numeric[1], 2);

  writeFileSync(join(elsewhere, "cut.db"), readFileSync(file).subarray(0, 20_000));
  const causes = {
    "notes.txt": /not a database/,
    "empty.db": /is empty/,
    "cut.db": /malformed|damaged/,
    absent: /no such file/,
  };
  for (const [name, cause] of Object.entries(causes)) {
    expect((await hotpath("restore", join(elsewhere, name), "--data", data)).message).toMatch(cause);
  }
  expect(await answersOf(student)).toEqual([1, 2]);

  const { replaced } = await hotpath("restore", file, "--data", data);
  expect((await student.send("GET", "me/export")).status).toBe(401);
  await student.signIn("sam@example.edu");
  expect(await answersOf(student)).toEqual([1]);
  await hotpath("restore", replaced, "--data", data);
  await student.signIn("sam@example.edu");
  expect(await answersOf(student)).toEqual([1, 2]);

  await server.stop();
  for (const name of readdirSync(data).filter((each) => each.startsWith("hotpath.db")))
    writeFileSync(join(data, name), "ruined".repeat(999));
  expect(await hotpath("restore", file, "--data", data)).toMatchObject({ status: "ok" });
  student.origin = (await start(data)).origin;
  await student.signIn("sam@example.edu");
  expect(await answersOf(student)).toEqual([1]);
});

test("the first link works once, and the operator can make another, or reset any password", async () => {
  const { data, server } = await course();
  const visitor = () => new Visitor(server.origin);
  await expect(visitor().register({ token: server.token }, "Second")).rejects.toThrow(/has been used/);
  const tokenFrom = async (...args) => (await hotpath(...args, "--data", data)).link.split("=")[1];
  expect((await visitor().register({ token: await tokenFrom("add-instructor") }, "Second")).account.role).toBe(
    "instructor",
  );
  await visitor().ok("POST", "links/reset", {
    token: await tokenFrom("reset-password", "IDA@example.edu"),
    password: "a new password",
  });
  expect((await visitor().signIn("ida@example.edu", "a new password")).status).toBe(200);
});

test("a course's site holds no quiz's explanation and no model solution, where the ordinary site does", () => {
  const textOf = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.(html|js|json)$/.test(name))
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .join("");
  const longestWords = (text) =>
    text
      .match(/[A-Za-z ]+/g)
      .sort((a, b) => b.length - a.length)[0]
      .trim();
  const secrets = [
    ...[...syllabus.questions.values()].flatMap(({ question }) =>
      (question.options ?? [question]).map(({ why }) => why),
    ),
    ...[...syllabus.challenges.values()].map(({ explanation }) => explanation),
  ]
    .map(longestWords)
    .filter((words) => words.length > 50);
  const [ordinary, sealed] = ["website/build", "website/build-course"].map(textOf);
  expect(secrets.length).toBeGreaterThan(100);
  expect(secrets.filter((words) => !ordinary.includes(words))).toEqual([]);
  expect(secrets.filter((words) => sealed.includes(words))).toEqual([]);
  expect(
    [ordinary, sealed].map((text) => /"correct\\*":(true|!0)|"tolerance\\*":|count \+= shares/.test(text)),
  ).toEqual([true, false]);
});
