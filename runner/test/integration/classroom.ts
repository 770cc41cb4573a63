import { cpSync } from "node:fs";
import { join } from "node:path";
import { storeQuestionVersions } from "@runner/course/work/questionVersions";
import { openDatabase } from "@runner/course/database/database";
import { issueOneTimeLink } from "@runner/course/accounts/oneTimeLinks";
import { cookieSecret } from "@runner/course/secrets";
import { loadSyllabus } from "@runner/course/syllabus";
import { createServer } from "@runner/http/server";
import { stringify } from "yaml";
import { scratch } from "../scratch";
import { Visitor } from "../visitor";
import { testRunner } from "./runners";

const options = (right) =>
  ["a", "b", "c"].map((id) => ({ id, text: `Option ${id}`, correct: id === right, why: `Because ${id}` }));
export const choice = (id, right = "a", type = "single") => ({
  id,
  type,
  question: `Which ${id}?`,
  options: options(right),
});
export const SUM = { id: "sum", type: "number", question: "Two and two?", answer: 4, tolerance: 0, why: "Count." };
export const QUESTIONS = [choice("guess", "a", "prediction"), choice("one"), choice("two", "b"), SUM];

const lesson = (title, questions) =>
  `---\ntitle: ${title}\n---\n${questions.map((each) => `\n\`\`\`quiz\n${stringify(each)}\`\`\`\n`).join("")}`;

/** A real server with two small lessons and one challenge. */
export async function classroom({ data = scratch(), questions = QUESTIONS, reading = "open", proxies = [] } = {}) {
  const root = scratch({
    "content/1-part/caches.md": lesson("Caches", questions),
    "content/1-part/clocks.md": lesson("Clocks", [choice("tick")]),
    "site/index.html": "a lesson",
    "site/404.html": "lost",
    "site/sign-in/index.html": "the door",
    "site/assets/door.js": "",
    "site/assets/lesson.js": "",
    "site/.sign-in.json": '["/assets/door.js"]',
  });
  const examples = join(root, "examples");
  cpSync("examples/challenges/large-orders", join(examples, "challenges/large-orders"), { recursive: true });
  const syllabus = loadSyllabus({ content: join(root, "content"), examples });
  const db = openDatabase(data);
  storeQuestionVersions(db, syllabus);
  const runner = testRunner();
  const app = await createServer(runner, {
    site: join(root, "site"),
    proxies,
    grading: { db, challenges: syllabus.challenges },
    course: { db, syllabus, reading, cookieSecret: cookieSecret(data) },
  });
  const origin = await app.listen({ port: 0, host: "127.0.0.1" });
  const visitor = () => new Visitor(origin);
  return {
    app,
    db,
    data,
    origin,
    syllabus,
    visitor,
    /** An instructor, with a class. */
    async teacher(name) {
      const who = await visitor().register(
        { token: issueOneTimeLink(db, { purpose: "instructor", account: null }) },
        name,
      );
      const { id, code } = await who.ok("POST", "classes", { name: `${name}'s class` });
      return Object.assign(who, {
        at: `classes/${id}`,
        code,
        student: (...person) => visitor().register({ code }, ...person),
      });
    },
    async close() {
      await runner.close();
      await app.close();
      db.close();
    },
  };
}
