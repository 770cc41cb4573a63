// Work that a restore took comes back in whatever order browsers happen to sign in.
import { join } from "node:path";
import { markAnswers, triesOf } from "@runner/course/work/answers";
import { storeQuestionVersions } from "@runner/course/work/questionVersions";
import { Database } from "@runner/course/database/database";
import { storedItem, recoverItem } from "@runner/course/work/items";
import { recoverRecord } from "@runner/course/backups/recoverRecord";
import { gradedRecords } from "@runner/course/backups/workRecords";
import { Item } from "@runner/protocol/items";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { scratch } from "../scratch";

const ME = 0;
const question = { id: "sum", type: "number", question: "Two and two?", answer: 4, tolerance: 0, why: "" };
const questions = new Map([["a/sum", { key: "a/sum", version: "1", wording: "1", question }]]);
const db = new Database(join(scratch(), "hotpath.db"));
db.exec("PRAGMA synchronous = OFF");
storeQuestionVersions(db, { questions });

let ids = 0;
const answer = (values) =>
  markAnswers(
    db,
    { questions },
    ME,
    values.map((value) => ({ id: `${ids++}`, key: "a/sum", answer: { value } })),
  );
const records = () => gradedRecords(db, ME).map(({ read }) => read());
const shuffled = (values, seed) =>
  fc.sample(fc.shuffledSubarray(values, { minLength: values.length }), { seed, numRuns: 1 })[0];

test("tries come back as they were, in any order and any number of times, wherever the backup was made", () => {
  const values = fc.array(fc.integer({ min: 3, max: 5 }), { minLength: 1, maxLength: 25, size: "max" });
  fc.assert(
    fc.property(values, fc.nat(25), fc.integer(), (given, inBackup, seed) => {
      db.run("DELETE FROM answers");
      answer(given);
      const before = triesOf(db, ME);
      const kept = records();
      db.run("DELETE FROM answers WHERE try > :inBackup", { inBackup });
      for (const record of shuffled([...kept, ...kept], seed)) recoverRecord(db, questions, ME, record);
      expect(triesOf(db, ME)).toEqual(before);
    }),
    { numRuns: 30 },
  );
});

test("a right second try does not become the first by coming back without the wrong one", () => {
  db.run("DELETE FROM answers");
  answer([3, 4]);
  const [, right] = records();
  db.run("DELETE FROM answers");
  recoverRecord(db, questions, ME, right);
  expect(triesOf(db, ME)).toMatchObject([{ try: 2, mark: "correct" }]);
});

test("of the versions of a draft that come back, the latest stays, and a removal is a version too", () => {
  db.run("INSERT INTO restores VALUES (1000)");
  const version = fc.record({ written: fc.nat(999), value: fc.constantFrom("null", "1", "2", "3") });
  fc.assert(
    fc.property(fc.uniqueArray(version, { minLength: 1, selector: ({ written }) => written }), (versions) => {
      db.run("DELETE FROM items");
      for (const each of versions) recoverItem(db, ME, { name: "draft:x", ...each });
      const [latest] = versions.toSorted((a, b) => b.written - a.written);
      expect(storedItem(db, ME, "draft:x")).toMatchObject(latest);
      expect(db.value(z.int(), "SELECT count(*) FROM items")).toBe(1);
    }),
  );
});

test("a submission keeps the grading that first decided it, and is practice if it followed a lost opening", () => {
  const row = { id: "s", challenge: "c", at: 50, afterSolution: 0, practice: 0, speedup: null, source: "" };
  const graded = (grade, at) => ({
    kind: "submission",
    row: { ...row, grade },
    gradings: [{ at, grade, speedup: null, grading: "{}" }],
  });
  recoverRecord(db, questions, ME, graded("too-slow", 900));
  recoverRecord(db, questions, ME, graded("pass", 60));
  recoverRecord(db, questions, ME, graded("too-slow", 900));
  expect(db.rows(z.unknown(), "SELECT grade, practice FROM submissions")).toEqual([{ grade: "pass", practice: 0 }]);
  recoverRecord(db, questions, ME, { kind: "solution", row: { challenge: "c", at: 40 } });
  expect(db.rows(z.unknown(), "SELECT grade, practice FROM submissions")).toEqual([{ grade: "pass", practice: 1 }]);
});

test("an item of any shape is taken or refused, and none that is taken is nested deeply", () => {
  const depthOf = (value) =>
    typeof value === "object" && value !== null ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const buried = (value, levels) => (levels === 0 ? value : [buried(value, levels - 1)]);
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(12), (inner, levels) => {
      const value = { files: {}, extra: buried(inner, levels) };
      expect(Item.safeParse({ name: "draft:x", value }).success).toBe(depthOf(value) <= 8);
    }),
  );
});
