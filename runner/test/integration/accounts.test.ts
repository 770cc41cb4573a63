import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PASSWORD } from "../visitor";
import { classroom } from "./classroom";

let room;
let ida;
beforeAll(async () => {
  room = await classroom();
  ida = await room.teacher("Ida");
});
afterAll(() => room.close());

const register = (entry, email, password = PASSWORD) =>
  room.visitor().send("POST", "accounts", { entry, name: "N", email, password });
const whoIs = async (visitor) => (await visitor.ok("GET", "session")).account?.email;
const invite = async (email, role) =>
  (await ida.ok("POST", `${ida.at}/invitations`, { email, role })).invitations.find((each) => each.email === email)
    .token;
const onDisk = () =>
  readdirSync(room.data)
    .map((name) => readFileSync(join(room.data, name), "latin1"))
    .join("");

test("a class code works however it is typed, until it is closed or replaced", async () => {
  const teacher = await room.teacher("Rota");
  const { code, at } = teacher;
  expect((await register({ code: ` ${code.toLowerCase().replace("-", " ")}` }, "a@example.edu")).status).toBe(200);
  await teacher.ok("PATCH", at, { joinable: false });
  expect((await register({ code }, "b@example.edu")).message).toMatch(/closed to new students/);
  await teacher.ok("PATCH", at, { joinable: true });
  const fresh = await teacher.ok("POST", `${at}/code`);
  expect((await register({ code }, "b@example.edu")).message).toMatch(/No class has that code/);
  expect((await register({ code: fresh.code }, "b@example.edu")).value.account.role).toBe("student");
});

test("a refused account names the cause, and does not use up its invitation", async () => {
  await ida.student("Taken");
  const token = await invite("new@example.edu", "student");
  expect((await register({ token }, "new@example.edu", "short")).message).toMatch(/password must have at least 10/);
  expect((await register({ token }, "new.example.edu")).message).toMatch(/must be an email address/);
  expect((await register({ token }, " TAKEN@example.edu")).message).toMatch(/account with that email already/);
  const racing = await Promise.all(["new", "newer"].map((name) => register({ token }, `${name}@example.edu`)));
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 404]);
});

test("an invitation is not spent by someone who is in the class as somebody else, and inviting again loses no id", async () => {
  const teacher = await room.teacher("Lister");
  await teacher.ok("POST", `${teacher.at}/roster`, Buffer.from("Email,ID\nali@example.edu,1\nbob@example.edu,2"));
  const ali = await teacher.student("Ali");
  const [{ token }] = (
    await teacher.ok("POST", `${teacher.at}/invitations`, { email: "bob@example.edu", role: "student" })
  ).invitations;
  for (const who of [teacher, ali])
    expect((await who.send("POST", "me/classes", { token })).message).toMatch(/is for bob@/);
  await room.visitor().register({ token }, "Bob");
  expect(await teacher.ok("GET", `${teacher.at}/gradebook.csv`)).toMatch(
    /ali@example.edu,1,.*\s+Bob,bob@example.edu,2,/,
  );
});

test("only its link makes a co-instructor, and a class keeps one", async () => {
  const token = await invite("co@example.edu", "instructor");
  const squatter = await ida.student("Co");
  expect(squatter.account.role).toBe("student");
  const real = await room.visitor().register({ token }, "Real");
  expect((await real.ok("GET", ida.at)).members.filter(({ role }) => role === "instructor")).toHaveLength(2);
  await real.ok("POST", "me/classes", { code: ida.code });
  await real.ok("DELETE", `${ida.at}/members/${real.account.id}`);
  expect((await ida.send("DELETE", `${ida.at}/members/${ida.account.id}`)).message).toMatch(/needs an instructor/);
  expect((await ida.send("POST", "me/deletion", { password: PASSWORD })).message).toMatch(
    /only instructor of Ida's class/,
  );
});

test("a reset link works once, and ends the old password and its sessions", async () => {
  const student = await ida.student("Forgetful");
  const { token } = await ida.ok("POST", `${ida.at}/members/${student.account.id}/reset`);
  expect((await register({ token }, "sneak@example.edu")).status).toBe(404);
  const reset = () => room.visitor().send("POST", "links/reset", { token, password: "cafe\u0301 au lait" });
  expect([(await reset()).status, (await reset()).status]).toEqual([200, 404]);
  expect(await whoIs(student)).toBeUndefined();
  expect((await room.visitor().signIn("forgetful@example.edu")).status).toBe(401);
  expect((await room.visitor().signIn("Forgetful@Example.edu ", "caf\u00e9 au lait")).status).toBe(200);
});

test("signing out ends the session on the server, and changing a password ends the others", async () => {
  const here = await ida.student("Twice");
  const there = room.visitor();
  const { headers } = await there.signIn("twice@example.edu");
  expect(headers.get("Set-Cookie")).toMatch(/HttpOnly.*SameSite=Lax/);
  expect((await here.send("POST", "me/password", { current: "wrong", password: "another long one" })).status).toBe(403);
  await here.ok("POST", "me/password", { current: PASSWORD, password: "another long one" });
  expect([await whoIs(here), await whoIs(there)]).toEqual(["twice@example.edu", undefined]);
  const copied = Object.assign(room.visitor(), { cookie: here.cookie });
  await here.ok("DELETE", "session");
  expect(await whoIs(copied)).toBeUndefined();
});

test("limits are an account's own, so its classmates at the same address go on", async () => {
  const busy = await ida.student("Busy");
  const other = await ida.student("Other");
  let requests = 0;
  while (requests < 5000 && (await busy.send("GET", "me/challenges")).status === 200) requests += 1;
  expect(requests).toBe(1200);
  expect((await other.send("GET", "me/challenges")).status).toBe(200);
});

test("the data folder holds no password or session id, and only its owner can read it", async () => {
  const { cookie } = await ida.student("Private");
  for (const secret of [PASSWORD, decodeURIComponent(cookie).split(/[=.]/)[1]]) expect(onDisk()).not.toContain(secret);
  expect(onDisk()).toContain("$argon2id$");
  for (const name of readdirSync(room.data))
    expect([name, statSync(join(room.data, name)).mode & 0o077]).toEqual([name, 0]);
});

test("a student exports all of their data, and deleting it leaves none in the files", async () => {
  const student = await ida.student("Zebulon");
  await student.answer("caches/one", "b");
  await student.sync({
    "draft:x": { files: { "a.cpp": "// zebulon's draft" } },
    "feedback:caches": { comment: "zebulon says" },
  });
  await student.graded((await student.ok("POST", "challenges/large-orders/submissions", { source: "zebulon" })).id);
  expect(await student.ok("GET", "me/export")).toMatchObject({
    account: { name: "Zebulon" },
    classes: [{ name: "Ida's class" }],
    answers: [{ key: "caches/one", question: "Which one?", answer: { chosen: ["b"] }, mark: "incorrect" }],
    items: [{ name: "draft:x" }, { value: { comment: "zebulon says" } }],
    submissions: [{ source: "zebulon", grading: { status: "compile-error" } }],
  });
  expect(onDisk()).toMatch(/zebulon/i);
  expect((await student.send("POST", "me/deletion", { password: "wrong" })).status).toBe(403);
  await student.ok("POST", "me/deletion", { password: PASSWORD });
  expect(onDisk().match(/zebulon/gi)).toBeNull();
});
