// What a lock, a full disk and a restore do to a class's work, on a real server.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { backUp } from "@runner/course/backups/backups";
import { Database, databaseIn, openDatabase } from "@runner/course/database/database";
import { restore } from "@runner/course/backups/restoring";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { RELEASED_ANSWERS, RELEASED_BACKUP, releasedData } from "../releasedCourse";
import { scratch } from "../scratch";
import { smallDisk } from "../smallDisk";
import { PASSWORD } from "../visitor";
import { classroom } from "./classroom";

const hotpath = (...args) =>
  promisify(execFile)(process.execPath, ["bin/hotpath.mjs", ...args, "--json"])
    .catch((error) => error)
    .then(({ stdout }) => JSON.parse(stdout));

const draft = (text) => ({ files: { "a.cpp": text } });
const signIn = (...people) => Promise.all(people.map((who) => who.signIn(who.account.email)));
const receiptsOf = async (who) => (await who.ok("POST", "me/receipts", {})).receipts;
const recover = (who, body = {}) => who.ok("POST", "me/recovery", body);
const textsOf = async (who) =>
  Object.fromEntries((await who.sync()).items.map(({ name, value }) => [name, value?.files["a.cpp"]]));

async function open(options?) {
  const room = await classroom(options);
  let closing;
  const close = () => (closing ??= room.close());
  onTestFinished(close);
  return { ...room, close };
}

/** A class with one student, and a backup from before they did any work. */
async function course(options?) {
  const room = await open(options);
  const ida = await room.teacher("Ida");
  const sam = await ida.student("Sam");
  const file = join(scratch(), "monday.db");
  backUp(room.db, file);
  return { room, ida, sam, file };
}

/** Sam answers wrongly and then rightly, submits and opens a solution. All of it is in time, but only just. */
async function work({ ida, sam }) {
  await sam.answer("caches/one", "b");
  await sam.answer("caches/one", "a");
  await sam.answer("caches/two", "b");
  await sam.graded((await sam.ok("POST", "challenges/large-orders/submissions", { source: "broken" })).id);
  await sam.ok("POST", "challenges/large-orders/solution");
  const due = Date.now();
  return async () => {
    for (const name of ["lesson/caches", "challenge/large-orders"]) {
      await ida.ok("PUT", `${ida.at}/assignments/${name}`, { due, points: 9 });
    }
    return (await ida.ok("GET", `${ida.at}/progress`)).students.map(({ scores }) => scores);
  };
}

test("while another process locks the database, writes are refused and pages load, and later writes are durable", async () => {
  const { room, ida, sam } = await course();
  const script = `new (require("libsql"))(process.argv[1]).exec("BEGIN IMMEDIATE"); console.log("locked"); process.stdin.resume()`;
  const holder = spawn(process.execPath, ["-e", script, room.db.path], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");

  const given = { answers: [{ id: "one", key: "caches/one", answer: { chosen: ["a"] } }] };
  const writes = [
    () => sam.send("POST", "challenges/large-orders/solution"),
    () => sam.send("POST", "answers", given),
    () => ida.send("POST", "classes", { name: "Second" }),
    () => room.visitor().signIn("sam@example.edu"),
  ];
  for (const write of writes) {
    const { status, message, headers } = await write();
    expect([status, headers.get("Retry-After")]).toEqual([503, "5"]);
    expect(message).toMatch(/database is busy, so that was not stored/);
  }
  for (const path of ["/", "session", "me/assignments"]) expect((await sam.send("GET", path)).status).toBe(200);
  await sam.sync();
  await (await open({ data: room.data })).close();

  holder.stdin.end();
  await once(holder, "close");
  await sam.ok("PATCH", "me", { name: "Samuel" });
  await sam.ok("POST", "answers", given);
  // Another process sees only what has been committed.
  const file = join(scratch(), "after.db");
  await hotpath("backup", file, "--data", room.data);
  const stored = "SELECT name, key FROM accounts JOIN answers ON account = accounts.id";
  expect(new Database(file).rows(z.unknown(), stored)).toEqual([{ name: "Samuel", key: "caches/one" }]);
});

test("a restore keeps newer work, which comes back with its tries, times and grades", async () => {
  const { room, ida, sam, file } = await course();
  const scores = await work({ ida, sam });
  await sam.sync({ "draft:x": draft("newer") });
  const before = { scores: await scores(), data: await sam.ok("GET", "me/export") };
  expect(before.scores[0]).toMatchObject([
    { points: 3, late: false },
    { points: 0, late: false },
  ]);

  expect(restore(room.data, file)).toMatchObject({ waiting: 1, damaged: false });
  // A second restore does not lose what the first one kept.
  expect(restore(room.data, file)).toMatchObject({ waiting: 1 });
  await signIn(ida, sam);
  expect((await sam.ok("GET", "me/export")).answers).toEqual([]);
  await recover(sam);
  expect({ scores: await scores(), data: await sam.ok("GET", "me/export") }).toEqual(before);
});

test("when the whole data folder is lost, receipts bring the work back, and no forged or borrowed one counts", async () => {
  const { room, ida, sam, file } = await course();
  const scores = await work({ ida, sam });
  const before = await scores();
  const receipts = await receiptsOf(sam);
  await room.close();

  const data = scratch();
  restore(data, file);
  const { origin } = await open({ data });
  ida.origin = origin;
  sam.origin = origin;
  await signIn(ida, sam);
  const held = receipts.map(({ name }) => name);
  expect((await sam.ok("POST", "me/receipts", { held })).missing).toEqual(held);
  const forged = { ...receipts[0], body: receipts[0].body.replace('"incorrect"', '"correct"') };
  expect((await recover(sam, { receipts: [forged] })).refused).toEqual([forged.name]);
  expect((await recover(ida, { receipts })).refused).toEqual(held);
  // Knowing the answer by now, Sam gives it again before the receipts arrive.
  await sam.answer("caches/one", "a");
  expect((await recover(sam, { receipts: receipts.toReversed() })).refused).toEqual([]);
  expect(await scores()).toEqual(before);
  expect((await sam.ok("POST", "me/receipts", { held })).missing).toEqual([]);
});

test("a stale browser's draft replaces no newer one, and an edit of the backup's text wipes out none", async () => {
  const { room, sam, file } = await course();
  const write = async (name, text) => {
    const value = draft(text);
    return { name, value, written: (await sam.sync({ [name]: value })).written[name] };
  };
  const stale = await write("draft:x", "stale");
  const newer = await write("draft:x", "newer");
  const other = await write("draft:y", "lost");
  await room.close();
  writeFileSync(room.db.path, "ruined".repeat(999));
  expect(restore(room.data, file)).toMatchObject({ damaged: true, waiting: 0 });
  sam.origin = (await open({ data: room.data })).origin;
  await signIn(sam);

  await write("draft:y", "since the restore");
  await recover(sam, { items: [newer, other] });
  await recover(sam, { items: [stale, other] });
  expect(await textsOf(sam)).toEqual({
    "draft:x": "newer",
    "draft:y": "since the restore",
    [`reset:y:${other.written}`]: "lost",
  });
});

test("the work of an account that is newer than the backup goes to its owner's new account, and to no other", async () => {
  const { room, ida, sam, file } = await course();
  const lost = {};
  for (const name of ["Nia", "Oli", "Pat"]) {
    const student = await ida.student(name);
    await student.answer("caches/one", "b");
    lost[name] = student.account.handle;
  }
  restore(room.data, file);
  await signIn(sam);
  const marksOf = async (who) => (await who.ok("GET", "me/export")).answers.map(({ mark }) => mark);
  expect((await recover(sam, { earlier: [lost.Nia] })).earlier).toEqual([]);
  const nia = await ida.student("Nia");
  await recover(nia);
  expect([await marksOf(sam), await marksOf(nia)]).toEqual([[], []]);
  expect((await recover(nia, { earlier: Object.values(lost) })).earlier).toEqual([lost.Nia]);
  expect(await marksOf(nia)).toEqual(["incorrect"]);

  const oli = await ida.student("Oli");
  expect(await hotpath("recover", "--data", room.data)).toMatchObject({
    recovered: 1,
    withoutAccount: ["pat@example.edu"],
  });
  expect(await marksOf(oli)).toEqual(["incorrect"]);
  await (await ida.student("Pat")).ok("POST", "me/deletion", { password: PASSWORD });
  expect(room.db.value(z.int(), "SELECT count(*) FROM displacedWork")).toBe(0);
});

test("every write that is acknowledged during a restore is in the file that it keeps, and comes back", async () => {
  const { room, ida } = await course();
  const students = await Promise.all(["Al", "Bo", "Cy", "Di"].map((name) => ida.student(name)));
  // Enough to make copying the database take a moment.
  for (const student of students) await student.sync({ "reset:ballast": draft("x".repeat(3e6)) });
  const file = join(scratch(), "tuesday.db");
  backUp(room.db, file);
  const acknowledged = [];
  let count = 0;
  const write = async (student) => {
    for (;;) {
      const name = `draft:${count++}`;
      const items = [{ name, value: draft("") }];
      const { status } = await student.send("POST", "me/sync", { browser: "one", since: Date.now(), items });
      if (status === 401) return;
      if (status === 200) acknowledged.push(name);
      await new Promise((done) => setTimeout(done, 15));
    }
  };
  const [{ replaced }] = await Promise.all([hotpath("restore", file, "--data", room.data), ...students.map(write)]);
  const namesIn = (db) => db.values(z.string(), "SELECT name FROM items");
  const lostFrom = (names) => acknowledged.filter((name) => !names.includes(name));
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(lostFrom([...namesIn(new Database(replaced)), ...namesIn(room.db)])).toEqual([]);
  await hotpath("recover", "--data", room.data);
  expect(lostFrom(namesIn(room.db))).toEqual([]);
});

test("a plain copy of a database in use is refused without its log, and restored whole with it or once it is closed", async () => {
  const { room, sam } = await course();
  const folder = scratch();
  // Opening the file in this process would drop the server's locks on it.
  const copy = (name, end = "") => execFileSync("cp", [room.db.path + end, join(folder, name + end)]);
  const answersIn = (name) => {
    const data = scratch();
    restore(data, join(folder, name));
    return openDatabase(data).value(z.int(), "SELECT count(*) FROM answers");
  };
  copy("young.db");
  room.db.exec("PRAGMA wal_checkpoint");
  await sam.answer("caches/one", "a");
  copy("live.db");
  for (const name of ["young.db", "live.db"]) expect(() => answersIn(name)).toThrow(/in use.*-wal.*hotpath backup/);
  copy("live.db", "-wal");
  expect(answersIn("live.db")).toBe(1);
  await room.close();
  copy("closed.db");
  expect(answersIn("closed.db")).toBe(1);
});

test("the release's backup restores whole, and backing up its database does not migrate it", async () => {
  const old = releasedData();
  const file = join(scratch(), "before-upgrading.db");
  await hotpath("backup", file, "--data", old);
  for (const path of [file, databaseIn(old)]) expect(readFileSync(path).readUInt32BE(60)).toBe(1);

  const data = scratch();
  restore(data, RELEASED_BACKUP);
  const room = await open({ data });
  const people = {};
  for (const name of ["ida", "ada", "fay"]) {
    people[name] = room.visitor();
    await people[name].signIn(`${name}@example.edu`);
  }
  const { students } = await people.ida.ok("GET", `classes/${RELEASED_ANSWERS.class.id}/progress`);
  const scoresOf = (all) => all.filter(({ name }) => !name.startsWith("Cy")).map(({ scores }) => scores);
  expect(scoresOf(students)).toMatchObject(scoresOf(RELEASED_ANSWERS.progress.students));

  const { items } = await people.ada.sync();
  expect(items.map(({ name, value }) => [name, value.files?.[0].content ?? value])).toEqual([
    ["draft:clocks/timer:cpp", "// second"],
    ["feedback:caches", { depth: 7, clarity: 8, comment: "Clear." }],
    ["hints:large-orders", 2],
    ["rating:end", 8],
    ["rating:start", 3],
    ["reset:clocks/timer:cpp", "// first"],
  ]);
  const odd = [
    { name: "draft:deep:cpp", value: JSON.parse("[".repeat(500) + "]".repeat(500)) },
    { name: "notes:odd", value: { any: ["shape"] } },
  ];
  expect((await people.fay.sync()).items).toEqual(odd);
  const exported = await people.fay.send("GET", "me/export");
  expect(exported.value.items).toEqual(odd);
  expect(Number(exported.headers.get("Content-Length"))).toBeLessThan(3000);
  await people.fay.sync({ "notes:odd": null });
});

test("an item of the wrong shape or depth is refused by its rule, and nothing in its request is stored", async () => {
  const { sam } = await course();
  const send = (name, json) =>
    sam.send(
      "POST",
      "me/sync",
      Buffer.from(
        `{"browser":"b","since":0,"items":[{"name":"hints:a","value":1},{"name":"${name}","value":${json}}]}`,
      ),
      { "Content-Type": "application/json" },
    );
  const deep = "[".repeat(500_000) + "]".repeat(500_000);
  for (const [name, json, rule] of [
    ["draft:x", `{"files":{},"more":${deep}}`, /nested 8 deep/],
    ["draft:x", '{"files":{"a.cpp":1}}', /text of each file/],
    ["playground:recent", "[1]", /a snippet has/],
    ["hints:x", "-1", /a count/],
    ["notes:x", "1", /name starts with one of/],
  ]) {
    expect(await send(name, json)).toMatchObject({ status: 400, message: expect.stringMatching(rule) });
  }
  expect((await sam.sync()).items).toEqual([]);
});

test("a full disk is named as the cause of whatever it stops, and loses nothing", async ({ skip }) => {
  const data = join(scratch(), "data");
  const fill = smallDisk(data, 8, skip);
  const { room, ida, sam, file } = await course({ data });
  await sam.answer("caches/one", "b");
  let makeRoom = fill();
  const large = { browser: "b", since: 0, items: [{ name: "draft:x", value: draft("x".repeat(1e6)) }] };
  for (const refused of [
    await sam.send("POST", "me/sync", large),
    await sam.send("POST", "challenges/large-orders/submissions", { source: "x".repeat(2e5) }),
    await ida.send("POST", "classes", { name: "Second" }),
    await room.visitor().signIn("sam@example.edu"),
  ]) {
    expect(refused).toMatchObject({ status: 503, value: { cause: "disk-full" } });
  }
  const files = readdirSync(data);
  expect(() => backUp(room.db, join(data, "copy.db"))).toThrow(/the disk is full/);
  expect(() => restore(data, file)).toThrow(/the disk is full/);
  expect(readdirSync(data)).toEqual(files);
  makeRoom();
  await sam.ok("POST", "me/sync", large);
  await room.close();

  makeRoom = fill();
  expect((await hotpath("add-instructor", "--data", data)).message).toMatch(/the disk is full/);
  expect(() => openDatabase(join(data, "new"))).toThrow(/the disk is full/);
  makeRoom();
  rmSync(join(data, "new"), { recursive: true });
  sam.origin = (await open({ data })).origin;
  expect(await sam.ok("GET", "me/export")).toMatchObject({ answers: [{ try: 1 }], items: [{ name: "draft:x" }] });
});
