// Every row is checked as it is read, so a schema that is too strict would lock people out of what 0.1.0 stored.
import { recoverRecord } from "@runner/course/backups/recoverRecord";
import { allRecords, WorkRecord } from "@runner/course/backups/workRecords";
import { accountById } from "@runner/course/accounts/accounts";
import { invitationsTo } from "@runner/course/classes/invitations";
import { openDatabase } from "@runner/course/database/database";
import { classScoresOf } from "@runner/course/grades/classScores";
import { feedbackReport, questionReports } from "@runner/course/grades/reports";
import { answersSince } from "@runner/course/work/answers";
import { latestGrading } from "@runner/course/work/gradings";
import { exportData } from "@runner/course/work/personalData";
import { questionByVersion } from "@runner/course/work/questionVersions";
import { classSubmissions } from "@runner/course/work/submissions";
import { expect, test } from "vitest";
import * as z from "zod";
import { releasedData } from "../releasedCourse";

const CLASS = 1;
const syllabus = { lessons: [{ name: "caches", title: "Caches", keys: [] }], questions: new Map() };
const db = openDatabase(releasedData());
const accounts = db.values(z.int(), "SELECT id FROM accounts");

test("its gradings and questions are read with every field that they were stored with", () => {
  const gradings = db.rows(z.any(), "SELECT submission, grading FROM gradings");
  const questions = db.rows(z.any(), "SELECT version, body FROM questions");
  expect([gradings.length, questions.length]).toEqual([4, 5]);
  for (const { submission, grading } of gradings) expect(latestGrading(db, submission)).toEqual(JSON.parse(grading));
  for (const { version, body } of questions) expect(questionByVersion(db, version)).toEqual(JSON.parse(body));
});

test("its class can be read and reported on", () => {
  expect(classScoresOf(db, syllabus, CLASS).students).toHaveLength(6);
  expect(invitationsTo(db, CLASS)).toHaveLength(2);
  expect(classSubmissions(db, CLASS, { page: 0 })).toHaveLength(4);
  expect(questionReports(db, syllabus, CLASS, "caches")).toHaveLength(4);
  expect(feedbackReport(db, syllabus, CLASS)).toMatchObject({ lessons: [{ responses: 1 }], selfRating: { paired: 1 } });
});

test("everyone's work can be synced, exported, and recovered from its records", () => {
  expect(accounts.flatMap((account) => answersSince(db, account, 0))).toHaveLength(12);
  const exportOf = (account) => JSON.parse(exportData(db, accountById(db, account)));
  for (const account of accounts) {
    const before = exportOf(account);
    const records = allRecords(db, account).map(({ read }) => JSON.stringify(read()));
    for (const table of ["answers", "submissions", "solutionsOpened", "items"]) {
      db.run(`DELETE FROM ${table} WHERE account = :account`, { account });
    }
    for (const text of records) recoverRecord(db, new Map(), account, WorkRecord.parse(JSON.parse(text)));
    const after = exportOf(account);
    expect(new Set(after.answers)).toEqual(new Set(before.answers));
    expect({ ...after, answers: [] }).toEqual({ ...before, answers: [] });
  }
});
