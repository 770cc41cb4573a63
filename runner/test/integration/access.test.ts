import { subscribe } from "node:diagnostics_channel";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PASSWORD } from "../visitor";
import { classroom } from "./classroom";

const registered = new Set();
subscribe("fastify.initialization", ({ fastify }) =>
  fastify.addHook("onRoute", ({ method, url }) => [method].flat().forEach((each) => registered.add(`${each} ${url}`))),
);

const EVERYONE = ["stranger", "student", "classmate", "outsider", "instructor"];
const SIGNED_IN = EVERYONE.slice(1);
const READERS = "readers";

/** Who gets past the door. The job and the submission are the student's, and the class is the instructor's. */
const ROUTES = {
  "GET /*": READERS,
  "GET /runner.json": READERS,
  "GET /api/v1/openapi.json": READERS,
  "POST /api/v1/answers": READERS,
  "GET /api/v1/health": EVERYONE,
  "GET /api/v1/session": EVERYONE,
  "POST /api/v1/session": EVERYONE,
  "DELETE /api/v1/session": EVERYONE,
  "POST /api/v1/accounts": EVERYONE,
  "POST /api/v1/links/inspect": EVERYONE,
  "POST /api/v1/links/reset": EVERYONE,
  "GET /metrics": ["outsider", "instructor"],
  "GET /api/v1/status": SIGNED_IN,
  "GET /api/v1/toolchains": SIGNED_IN,
  "POST /api/v1/jobs": SIGNED_IN,
  "POST /api/v1/bench": SIGNED_IN,
  "POST /api/v1/asm": SIGNED_IN,
  "GET /api/v1/explorer/compilers": SIGNED_IN,
  "POST /api/v1/explorer/asm": SIGNED_IN,
  "POST /api/v1/explorer/link": SIGNED_IN,
  "GET /api/v1/jobs/:id": ["student"],
  "DELETE /api/v1/jobs/:id": ["student"],
  "GET /api/v1/jobs/:id/events": ["student"],
  "GET /api/v1/jobs/:id/result.csv": ["student"],
  "GET /api/v1/jobs/:id/result.svg": ["student"],
  "GET /ce/api/compilers/:language?": [],
  "GET /ce/api/libraries/:language": [],
  "POST /ce/api/compiler/:id/compile": [],
  "PATCH /api/v1/me": SIGNED_IN,
  "POST /api/v1/me/classes": SIGNED_IN,
  "POST /api/v1/me/claims": SIGNED_IN,
  "POST /api/v1/me/email": SIGNED_IN,
  "POST /api/v1/me/password": SIGNED_IN,
  "POST /api/v1/me/deletion": SIGNED_IN,
  "POST /api/v1/me/sync": SIGNED_IN,
  "POST /api/v1/me/receipts": SIGNED_IN,
  "POST /api/v1/me/recovery": SIGNED_IN,
  "GET /api/v1/me/export": SIGNED_IN,
  "GET /api/v1/me/assignments": SIGNED_IN,
  "GET /api/v1/me/challenges": SIGNED_IN,
  "GET /api/v1/challenges/:name/submissions": SIGNED_IN,
  "POST /api/v1/challenges/:name/submissions": SIGNED_IN,
  "POST /api/v1/challenges/:name/solution": ["outsider", "instructor"],
  "GET /api/v1/submissions/:id": ["student", "instructor"],
  "POST /api/v1/submissions/:id/regrading": ["student", "instructor"],
  "POST /api/v1/classes": ["outsider", "instructor"],
  "GET /api/v1/classes/:class": ["instructor"],
  "PATCH /api/v1/classes/:class": ["instructor"],
  "POST /api/v1/classes/:class/code": ["instructor"],
  "POST /api/v1/classes/:class/roster": ["instructor"],
  "POST /api/v1/classes/:class/invitations": ["instructor"],
  "POST /api/v1/classes/:class/invitations/:id/decision": ["instructor"],
  "DELETE /api/v1/classes/:class/invitations/:id": ["instructor"],
  "PATCH /api/v1/classes/:class/members/:id": ["instructor"],
  "GET /api/v1/classes/:class/progress": ["instructor"],
  "GET /api/v1/classes/:class/questions/:lesson": ["instructor"],
  "GET /api/v1/classes/:class/submissions": ["instructor"],
  "GET /api/v1/classes/:class/feedback": ["instructor"],
  "GET /api/v1/classes/:class/gradebook.csv": ["instructor"],
  "GET /api/v1/classes/:class/invitations.csv": ["instructor"],
  "PUT /api/v1/classes/:class/assignments/:kind/:name": ["instructor"],
  "DELETE /api/v1/classes/:class/assignments/:kind/:name": ["instructor"],
  "POST /api/v1/classes/:class/members/:id/reset": ["instructor"],
  "DELETE /api/v1/classes/:class/members/:id": ["instructor"],
  "DELETE /api/v1/classes/:class/removals/:id": ["instructor"],
  "DELETE /api/v1/classes/:class": ["instructor"],
};

describe.each(["open", "closed"])("with reading %s", (reading) => {
  let room;
  let people;
  let ids;
  beforeAll(async () => {
    room = await classroom({ reading });
    const instructor = await room.teacher("Ida");
    const student = await instructor.student("Sam");
    const classmate = await instructor.student("Cy");
    people = { stranger: room.visitor(), student, classmate, outsider: await room.teacher("Otto"), instructor };
    await instructor.ok("PUT", `${instructor.at}/assignments/challenge/large-orders`, { due: null });
    const { invitations } = await instructor.ok("POST", `${instructor.at}/invitations`, {
      email: "a@example.edu",
      role: "student",
    });
    const job = await student.ok("POST", "jobs", {
      kind: "asm",
      files: [{ name: "a.cpp", content: "int f() { return 1; }" }],
    });
    const submission = await student.ok("POST", "challenges/large-orders/submissions", { source: "broken" });
    await student.graded(submission.id);
    ids = {
      jobs: job.id,
      submissions: submission.id,
      invitations: invitations[0].id,
      members: student.account.id,
      removals: student.account.id,
      compiler: "x",
    };
  });
  afterAll(() => room.close());

  const pathOf = (pattern) =>
    pattern
      .replace("classes/:class", people.instructor.at)
      .replace(/(\w+)\/:id/, (_, kind) => `${kind}/${ids[kind]}`)
      .replace(
        /:(\w+)\??/g,
        (_, name) => ({ kind: "challenge", name: "large-orders", lesson: "caches", language: "c++" })[name],
      )
      .replace("*", "");

  test("the table knows every route, and no other", () => {
    const known = Object.keys(ROUTES).flatMap((route) => [route, route.replace(/^GET/, "HEAD")]);
    expect([...registered].sort()).toEqual([...new Set(known)].sort());
  });

  // In the table's order, and the instructor last, as some of these remove what they name.
  test.each(Object.entries(ROUTES))("%s", async (route, wanted) => {
    const [method, pattern] = route.split(" ");
    const readers = reading === "open" ? EVERYONE : SIGNED_IN;
    const allowed = wanted === READERS ? readers : wanted;
    for (const verb of method === "GET" ? ["HEAD", "GET"] : [method]) {
      const admitted = [];
      for (const [role, who] of Object.entries(people)) {
        const { status } = await who.send(
          verb,
          pathOf(pattern),
          ["GET", "HEAD", "DELETE"].includes(verb) ? undefined : {},
        );
        expect(status).toBeLessThan(500);
        if (![401, 403, 404].includes(status)) admitted.push(role);
        if (route === "DELETE /api/v1/session" && who.account) await who.signIn(who.account.email, PASSWORD);
      }
      expect(admitted).toEqual(allowed);
    }
  });

  test("a request that changes something needs its own session's token, and its own site's origin", async () => {
    const { student, classmate } = people;
    const rename = async (headers) => (await student.send("PATCH", "me", { name: "Sam" }, headers)).status;
    expect(await rename({ "X-CSRF-Token": "" })).toBe(403);
    expect(await rename({ "X-CSRF-Token": classmate.csrfToken })).toBe(403);
    expect(await rename({ Origin: "https://elsewhere.example" })).toBe(403);
    expect(await rename({})).toBe(200);
  });

  test("a stranger gets the sign-in page's files, and the lessons' only if reading is open", async () => {
    const get = (path, headers?) => people.stranger.send("GET", path, undefined, headers);
    const closed = reading === "closed";
    for (const path of ["/sign-in/?next=/", "/assets/door.js"]) expect((await get(path)).status).toBe(200);
    for (const path of ["/assets/lesson.js", "/index.html", "/%69ndex.html"]) {
      expect((await get(path)).status).toBe(closed ? 401 : 200);
    }
    expect((await get("/sign-in/..%2findex.html")).value).not.toBe("a lesson");
    const page = await get("/?a=1", { Accept: "text/html" });
    expect(page.headers.get("Location")).toBe(closed ? "/sign-in/?next=%2F%3Fa%3D1" : null);
  });
});

test("one class's instructor cannot reach another's people through their own class", async () => {
  const room = await classroom();
  const ida = await room.teacher("Ida");
  const otto = await room.teacher("Otto");
  const sam = await ida.student("Sam");
  await sam.ok("POST", "challenges/large-orders/submissions", { source: "broken" });
  const [invitation] = (await ida.ok("POST", `${ida.at}/invitations`, { email: "a@example.edu", role: "student" }))
    .invitations;
  expect((await otto.send("POST", `${otto.at}/members/${sam.account.id}/reset`)).status).toBe(404);
  expect((await otto.send("DELETE", `${otto.at}/invitations/${invitation.id}`)).status).toBe(404);
  expect((await otto.send("PATCH", `${otto.at}/members/${sam.account.id}`, { name: "X" })).status).toBe(404);
  expect((await otto.send("DELETE", `${otto.at}/removals/${sam.account.id}`)).status).toBe(404);
  await sam.ok("POST", "me/claims", { token: invitation.token });
  const grant = { account: sam.account.id, granted: true };
  expect((await otto.send("POST", `${otto.at}/invitations/${invitation.id}/decision`, grant)).status).toBe(404);
  expect(await otto.ok("GET", `${otto.at}/submissions?student=${sam.account.id}`)).toEqual([]);
  // A roster that names an account does not enrol it.
  await otto.ok("POST", `${otto.at}/roster`, Buffer.from(`Email\n${sam.account.email}`));
  expect((await otto.ok("GET", `${otto.at}/progress`)).students).toEqual([]);
  // Nor does an instructor who sits in on a class become its to reset.
  await ida.ok("POST", "me/classes", { code: otto.code });
  expect((await otto.send("POST", `${otto.at}/members/${ida.account.id}/reset`)).status).toBe(403);
  await room.close();
});
