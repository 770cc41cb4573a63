// Each student has one row in the gradebook, and it is their own.
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { RELEASED_ANSWERS, releasedData } from "../releasedCourse";
import { PASSWORD } from "../visitor";
import { workbook } from "../workbooks";
import { classroom } from "./classroom";

let room;
beforeAll(async () => void (room = await classroom()));
afterAll(() => room.close());

const enrol = (teacher, text, query = "") => teacher.ok("POST", `${teacher.at}/roster${query}`, Buffer.from(text));
const details = (teacher) => teacher.ok("GET", teacher.at);
const invitationOf = async (teacher, email) =>
  (await details(teacher)).invitations.find((each) => each.email === email);
const linkOf = async (teacher, email) => ({ token: (await invitationOf(teacher, email)).token });
const register = (entry, email, at = room) =>
  at.visitor().send("POST", "accounts", { entry, name: "N", email, password: PASSWORD });

/** Each student's name, email, number and points for the first assignment. */
async function gradebook(teacher) {
  const rows = parse(await teacher.ok("GET", `${teacher.at}/gradebook.csv`), { bom: true }).slice(1);
  return rows.map(([name, email, number, , points]) => [name, email, number, points]);
}

async function classWith(name, roster) {
  const teacher = await room.teacher(name);
  await teacher.ok("PUT", `${teacher.at}/assignments/lesson/clocks`, { due: null, points: 5 });
  await enrol(teacher, `Name,Email,Student ID\n${roster}`);
  return teacher;
}

test("a signed-in student who opens somebody else's invitation does not become them", async () => {
  const teacher = await classWith("One", "Bob,bob@one.edu,2\nCat,cat@one.edu,3");
  await teacher.ok("POST", `${teacher.at}/invitations`, { email: "ta@one.edu", role: "instructor" });
  const unlisted = await teacher.student("Ali", "ali@one.edu");
  const outsider = await (await room.teacher("Other")).student("Out", "out@one.edu");
  for (const email of ["bob@one.edu", "ta@one.edu"]) {
    const link = await linkOf(teacher, email);
    for (const who of [unlisted, outsider]) {
      expect((await who.ok("POST", "links/inspect", link)).someoneElses).toBe(true);
      expect((await who.send("POST", "me/classes", link)).message).toMatch(`is for ${email}, and you are signed in as`);
    }
  }
  const link = await linkOf(teacher, "bob@one.edu");
  expect((await register(link, "cat@one.edu")).message).toMatch(/cat@one.edu is someone else in this class/);
  const asBob = { email: "bob@one.edu", password: PASSWORD };
  expect((await unlisted.send("POST", "me/email", asBob)).message).toMatch(/has a place of its own/);
  await room.visitor().register(link, "Bob", "bob@one.edu");

  await enrol(teacher, "Name,Email,Student ID\nOut,OUT@one.edu,4");
  await outsider.ok("POST", "me/classes", await linkOf(teacher, "OUT@one.edu"));
  expect(await gradebook(teacher)).toEqual([
    ["Ali", "ali@one.edu", "", ""],
    ["Bob", "bob@one.edu", "2", ""],
    ["Out", "OUT@one.edu", "4", ""],
  ]);
});

test("a student with another email gets their invitation's place only when the instructor grants it", async () => {
  const teacher = await classWith("Two", "Zoë Šimek,zoe@two.edu,7");
  const zoe = await teacher.student("Zo", "zo@home.example");
  const impostor = await teacher.student("Imp", "imp@two.edu");
  await zoe.answer("clocks/tick", "a");
  const { id, token } = await invitationOf(teacher, "zoe@two.edu");
  const decide = (who, granted) =>
    teacher.send("POST", `${teacher.at}/invitations/${id}/decision`, { account: who.account.id, granted });

  await impostor.ok("POST", "me/claims", { token });
  expect((await invitationOf(teacher, "zoe@two.edu")).claimant).toMatchObject({ email: "imp@two.edu" });
  expect((await impostor.ok("GET", "me/export")).placesAskedFor).toEqual([
    { name: "Two's class", email: "zoe@two.edu" },
  ]);
  expect((await decide(zoe, true)).status).toBe(404);
  expect((await decide(impostor, false)).value.invitations).toMatchObject([{ token, claimant: null }]);
  await zoe.ok("POST", "me/claims", { token });
  expect((await decide(zoe, true)).value.invitations).toEqual([]);
  expect(await gradebook(teacher)).toEqual([
    ["Imp", "imp@two.edu", "", ""],
    ["Zoë Šimek", "zoe@two.edu", "7", "5"],
  ]);
});

test("joining by link and again by code gives one row", async () => {
  const teacher = await classWith("Three", "Cy,cy@three.edu,1");
  const { code } = teacher;
  const older = await (await room.teacher("Former")).student("Cy", "cy@three.edu");
  const cy = await room.visitor().register(await linkOf(teacher, "cy@three.edu"), "Cy", "cy@home.example");
  await cy.ok("POST", "me/classes", { code });
  expect((await older.send("POST", "me/classes", { code })).message).toMatch(/has joined this class already/);
  await older.ok("POST", "me/deletion", { password: PASSWORD });
  expect((await register({ code }, "CY@three.edu")).message).toMatch(/has joined this class already/);
  for (const email of ["cy@three.edu", "cy@home.example"]) {
    expect((await teacher.send("POST", `${teacher.at}/invitations`, { email, role: "student" })).status).toBe(409);
  }
  expect(await gradebook(teacher)).toEqual([["Cy", "cy@three.edu", "1", ""]]);
});

test("a removed student stays out until the instructor lets them back in, and then has their row again", async () => {
  const teacher = await classWith("Four", "Rex,rex@four.edu,9");
  const { code, at } = teacher;
  const rex = await room.visitor().register(await linkOf(teacher, "rex@four.edu"), "Rex", "rex@home.example");
  await rex.answer("clocks/tick", "a");
  await teacher.ok("POST", `${at}/invitations`, { email: "rex@four.edu", role: "instructor" });
  const remove = () => teacher.ok("DELETE", `${at}/members/${rex.account.id}`);
  expect(await remove()).toMatchObject({ removed: [{ email: "rex@four.edu" }], invitations: [] });

  expect((await enrol(teacher, "Email\nrex@four.edu")).rows).toMatchObject([{ state: "removed" }]);
  await rex.ok("POST", "me/email", { email: "rex@new.example", password: PASSWORD });
  expect((await rex.send("POST", "me/classes", { code })).message).toMatch(/You were removed/);
  expect((await register({ code }, "rex@four.edu")).message).toMatch(/You were removed/);
  expect([await gradebook(teacher), (await details(teacher)).invitations]).toEqual([[], []]);

  expect((await rex.ok("GET", "me/export")).removedFrom).toMatchObject([{ listed: { number: "9" } }]);

  const row = [["Rex", "rex@four.edu", "9", "5"]];
  expect((await teacher.ok("DELETE", `${at}/removals/${rex.account.id}`)).removed).toEqual([]);
  expect(await gradebook(teacher)).toEqual(row);
  await remove();
  await teacher.ok("POST", `${at}/invitations`, { email: "rex@four.edu", role: "student" });
  await rex.ok("POST", "me/classes", await linkOf(teacher, "rex@four.edu"));
  expect([await gradebook(teacher), (await details(teacher)).removed]).toEqual([row, []]);
});

test("importing a roster again corrects a mistyped email, before or after its student has joined", async () => {
  const teacher = await classWith("Five", "Dee Day,dee@fiev.edu,1\nEve,eve@fiev.edu,2\nFox,fox@fiev.edu,");
  const dee = await room.visitor().register(await linkOf(teacher, "dee@fiev.edu"), "Dee", "dee@fiev.edu");
  await room.visitor().register(await linkOf(teacher, "fox@fiev.edu"), "Fox", "fox@five.edu");
  await dee.answer("clocks/tick", "a");
  const evesLink = await linkOf(teacher, "eve@fiev.edu");

  const otherSection = await enrol(teacher, "Name,Email,ID\nGus,gus@five.edu,1", "?preview=true");
  expect(otherSection.rows).toMatchObject([{ state: "new" }]);
  const { rows } = await enrol(
    teacher,
    'Name,Email,ID\n"Day, Dee",dee@five.edu,1\nEve,eve@five.edu,2\nFox,fox@five.edu,3',
  );
  expect(rows.map(({ state, formerEmail }) => [state, formerEmail])).toEqual([
    ["member", "dee@fiev.edu"],
    ["invited", "eve@fiev.edu"],
    ["member", "fox@fiev.edu"],
  ]);
  expect((await details(teacher)).invitations).toMatchObject([{ ...evesLink, email: "eve@five.edu" }]);
  expect(await gradebook(teacher)).toEqual([
    ["Day, Dee", "dee@five.edu", "1", "5"],
    ["Fox", "fox@five.edu", "3", ""],
  ]);

  const change = (email, password = PASSWORD) => dee.send("POST", "me/email", { email, password });
  expect((await change("dee@five.edu", "wrong")).status).toBe(403);
  expect((await change("fox@five.edu")).message).toMatch(/Another account has that email/);
  expect((await change("dee@five.edu")).status).toBe(200);
  expect((await room.visitor().signIn("dee@five.edu")).value.account.id).toBe(dee.account.id);
});

test("an instructor corrects a member, who takes the roster's place for the new email but never another member's", async () => {
  const teacher = await classWith("Six", "Hal,hal@six.edu,1\nIvy,ivy@six.edu,2\nJo,jo@six.edu,");
  await teacher.student("Hal", "hal@six.edu");
  const ivy = await teacher.student("I", "ivy@home.example");
  const correct = (fields) => teacher.send("PATCH", `${teacher.at}/members/${ivy.account.id}`, fields);
  expect((await correct({ email: "HAL@six.edu" })).message).toMatch(/Hal is in the class as/);
  expect((await correct({ email: "ivy@six" })).status).toBe(400);
  expect((await correct({ email: "ivy@six.edu" })).value.invitations).toMatchObject([{ name: "Jo" }]);
  expect((await gradebook(teacher))[1]).toEqual(["Ivy", "ivy@six.edu", "2", ""]);
  // The ids of one person's place do not follow the account to another person's.
  await correct({ email: "jo@six.edu" });
  expect((await gradebook(teacher))[1]).toEqual(["Jo", "jo@six.edu", "", ""]);
});

test("importing Canvas's export again takes Canvas's id out of the student number", async () => {
  const teacher = await classWith("Seven", "Kim,kim@seven.edu,71");
  await teacher.student("Kim", "kim@seven.edu");
  await enrol(teacher, "Student,ID,SIS Login ID,Section\nKim,71,kim@seven.edu,A");
  expect((await details(teacher)).members[0]).toMatchObject({ name: "Kim", lmsId: "71", number: "" });
});

test("a roster's encoding and sheet are chosen in the query, and nothing is stored until they are", async () => {
  const teacher = await room.teacher("Eight");
  const czech = Buffer.from("Name,Email\nJi\xf8\xed,jiri@eight.edu", "latin1");
  await expect(enrol(teacher, czech)).rejects.toThrow(/400 .*"Jiří" with encoding=windows-1250/);
  expect((await details(teacher)).invitations).toEqual([]);
  await enrol(teacher, czech, "?encoding=windows-1250");
  await enrol(teacher, workbook({ A: [["a@eight.edu"]], B: [["Łucja", "b@eight.edu"]] }), "?sheet=B");
  expect((await details(teacher)).invitations.map(({ name }) => name)).toEqual(["Jiří", "Łucja"]);
});

test("a class that the release stored opens whole, and its doubled and mistyped students can be put right", async () => {
  const old = await classroom({ data: releasedData() });
  const ida = Object.assign(old.visitor(), { at: `classes/${RELEASED_ANSWERS.class.id}` });
  await ida.signIn("ida@example.edu");
  const { members, code, ...rest } = await details(ida);
  expect({ members, code, ...rest }).toMatchObject({ ...RELEASED_ANSWERS.class, removed: [] });

  const idOf = (email) => members.find(({ accountEmail }) => accountEmail === email).id;
  const before = await gradebook(ida);
  const secondCy = idOf("cy@example.edu");
  await ida.ok("DELETE", `${ida.at}/members/${secondCy}`);
  expect((await ida.send("DELETE", `${ida.at}/removals/${secondCy}`)).message).toMatch(/is in the class as cy@/);
  const dee = members.find(({ email }) => email === "dee@exmaple.edu");
  await ida.ok("PATCH", `${ida.at}/members/${dee.id}`, { email: "dee@example.edu" });
  const after = await gradebook(ida);
  expect(after.filter(([, email]) => email === "cy@example.edu")).toHaveLength(1);
  const [name, , ...numberAndPoints] = before.find(([, email]) => email === "dee@exmaple.edu");
  expect(after).toContainEqual([name, "dee@example.edu", ...numberAndPoints]);
  expect((await register(await linkOf(ida, "eve@example.edu"), "eve@example.edu", old)).status).toBe(200);
  await old.close();
});
