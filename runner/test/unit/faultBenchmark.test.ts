import { expect, test } from "vitest";
import { Acknowledgements } from "../../../scripts/bench/faults/acknowledgements";
import { failuresOf } from "../../../scripts/bench/faults/report";

const WRONG = { key: "caches/one", answer: { chosen: ["b"] }, mark: "incorrect", try: 1 };
const RIGHT = { key: "caches/one", answer: { chosen: ["a"] }, mark: "correct", try: 2 };
const SCORE = { points: 0, state: "done", late: false };
const draft = (text) => ({ name: "draft:caches:cpp", value: { files: { "a.cpp": text } } });
const WHOLE = {
  answers: [WRONG, RIGHT],
  items: [draft("new")],
  submissions: [{ source: "mine", grade: "pass" }],
  scores: new Map([["caches", SCORE]]),
};

function auditOf(stored) {
  const acknowledgements = new Acknowledgements();
  const note = (path, sent, received, code = 200) => acknowledgements.note({ path, sent, received, code });
  note("answers", { answers: [{ id: "1" }, { id: "2" }] }, [WRONG, RIGHT]);
  for (const text of ["old", "new", "old"]) note("me/sync", { items: [draft(text)] }, { epoch: 0, revision: 1 });
  note("me/sync", { items: [draft("refused")] }, {}, 503);
  note("challenges/large-orders/submissions", {}, { source: "mine", grade: null });
  note("submissions/1", undefined, { source: "mine", grade: "pass" });
  note("me/assignments", undefined, [{ name: "caches", score: SCORE }]);
  return acknowledgements.audit({ ...WHOLE, ...stored });
}

test.each([
  ["a server that has everything", {}, 0, 0],
  ["a wrong first try that is gone", { answers: [{ ...RIGHT, try: 1 }] }, 1, 1],
  ["a second try that is gone", { answers: [WRONG] }, 1, 0],
  ["tries that have changed places", { answers: [{ ...WRONG, try: 3 }, RIGHT] }, 0, 1],
  ["an older draft in place of a newer", { items: [draft("old")] }, 1, 0],
  ["no draft", { items: [] }, 2, 0],
  ["no submission", { submissions: [] }, 1, 1],
  ["a submission with another grade", { submissions: [{ source: "mine", grade: "too-slow" }] }, 0, 1],
  ["work that has become late", { scores: new Map([["caches", { ...SCORE, late: true }]]) }, 0, 1],
])("the audit of %s", (_title, stored, lost, changed) => {
  expect(auditOf(stored)).toMatchObject({ writes: 5, lost: { length: lost }, grades: 3, changed: { length: changed } });
});

const REFUSED = { code: 503, at: 5 };
const metrics = (changes = {}) => ({ waits: [], refusals: [REFUSED], misgraded: [], ...changes });
const PASSED = {
  audits: [auditOf({})],
  metrics: metrics(),
  faults: [{ what: "the disk is full", from: 0, to: 10, expectedStatus: 503 }],
  flooded: [{ queue: "listings", accepted: 40, refused: 900 }],
  errors: [],
};

test.each([
  ["nothing", {}, []],
  ["a lost write", { audits: [auditOf({ answers: [WRONG] })] }, [/^Lost/]],
  ["a changed grade", { audits: [auditOf({ scores: new Map() })] }, [/^Changed/]],
  ["a wrong grade", { metrics: metrics({ misgraded: ["too-slow"] }) }, [/^Graded wrongly/]],
  ["a student's 429", { metrics: metrics({ refusals: [REFUSED, { code: 429, at: 6 }] }) }, [/429/]],
  ["a fault that nobody met", { metrics: metrics({ refusals: [] }) }, [/the disk is full/]],
  ["a flood that was never refused", { flooded: [{ queue: "listings", accepted: 1, refused: 0 }] }, [/listings/]],
])("what the scenario is failed for, given %s", (_title, changes, failures) => {
  expect(failuresOf({ ...PASSED, ...changes })).toEqual(failures.map((each) => expect.stringMatching(each)));
});

test("a server that forgets work has lost it, even if the page then sends it again", () => {
  const lostAfter = (later) => {
    const acknowledgements = new Acknowledgements();
    for (const received of [{ epoch: 0, revision: 5 }, later])
      acknowledgements.note({ path: "me/sync", sent: { items: [] }, received, code: 200 });
    return acknowledgements.audit(WHOLE).lost.length;
  };
  expect([lostAfter({ epoch: 0, revision: 3 }), lostAfter({ epoch: 1, revision: 3 })]).toEqual([1, 0]);
});
