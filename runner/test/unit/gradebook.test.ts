// Each rule here is one that Canvas's or Moodle's importer applies to the file.
import { gradebookOf } from "@runner/course/grades/gradebook";
import { scoreOf } from "@runner/course/grades/scores";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";

const lesson = (name, title, points = 10) => ({ kind: "lesson", name, title, points, due: null, questions: [] });
const student = (given, offRoster = false, scores = []) => ({
  member: { name: "Ann Lee", email: "ann@example.edu", number: "", login: "", lmsId: "", section: "", ...given },
  offRoster,
  scores,
});
const canvas = (assignments, students) => parse(gradebookOf({ assignments, students }, "canvas"));

test("Canvas can match nobody to a classmate by name, or take a student for its row of maximum points", () => {
  const rows = canvas(
    [],
    [
      student({ lmsId: "71" }),
      student({ email: "other@home.example" }, true),
      student({ name: "Bo Yet-To-Join", email: "bo@home.example" }, true),
      student({ name: "Points Possible" }),
    ],
  );
  expect(rows.slice(2).map(([name]) => name)).toEqual([
    "Ann Lee",
    "Ann Lee (other@home.example)",
    "Bo Yet-To-Join (bo@home.example)",
    "points possible",
  ]);
});

test("Canvas's own id is never given as an SIS id", () => {
  const [, , row] = canvas([], [student({ lmsId: "71", number: "71", login: "alee" })]);
  expect(row).toEqual(["Ann Lee", "71", "", "alee", ""]);
});

test("Canvas keeps every column, and reads each one's own grades", () => {
  const [headings] = canvas([lesson("a", "Review"), lesson("b", "Review"), lesson("c", "The Final Score (2)")], []);
  expect(headings.slice(5)).toEqual(["Review (lesson a)", "Review (lesson b)", "The final score (2) (lesson)"]);
});

test("no grade for Moodle is above the assignment's points, or above 100", () => {
  const marks = fc.array(fc.boolean(), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(fc.double({ min: 0.001, max: 1000, noNaN: true }), marks, (points, rights) => {
      const assignment = { ...lesson("a", "A", points), questions: rights.map((_, at) => `q${at}`) };
      const firstTries = new Map(rights.map((right, at) => [`q${at}`, { right, at: 0 }]));
      const score = scoreOf(assignment, { firstTries }, { isAsked: () => true });
      const [, row] = parse(
        gradebookOf({ assignments: [assignment], students: [student({}, false, [score])] }, "moodle"),
      );
      expect(Number(row[3])).toBeLessThanOrEqual(Math.min(points, 100));
    }),
  );
});
