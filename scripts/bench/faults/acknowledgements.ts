// What the server told one student, and how that compares with what the server has in the end.
import { isDeepStrictEqual } from "node:util";
import type { Grade } from "../../../runner/src/protocol/grades";
import type { GivenAnswer, Marked, Submission, Unmarked } from "../../../runner/src/protocol/learning";
import type { Answer } from "../../../runner/src/protocol/quizzes";
import type { OwnAssignment, Score } from "../../../runner/src/protocol/teaching";
import type { Exchange } from "./browser";

/** The student's own export of their data, and their scores in the teacher's gradebook. */
export interface StoredWork {
  answers: { key: string; answer: Answer; mark: string; try: number }[];
  items: { name: string; value: unknown }[];
  submissions: { source: string; grade: Grade | null }[];
  /** By the assignment's name. */
  scores: Map<string, Score | undefined>;
}

export interface Audit {
  /** How many writes were acknowledged, and which of them are gone. */
  writes: number;
  lost: string[];
  /** How many marks, grades and scores the student saw, and which of them are different in the end. */
  grades: number;
  changed: string[];
}

/** How far a student's work has got on the server. A restore starts a new epoch. */
interface SyncVersion {
  epoch: number;
  revision: number;
}

const asJson = (value: unknown): string => JSON.stringify(value ?? null);

function auditGrade(audit: Audit, what: string, before: unknown, after: unknown): void {
  audit.grades += 1;
  if (!isDeepStrictEqual(before, after)) audit.changed.push(`${what}: ${asJson(before)}, then ${asJson(after)}`);
}

export class Acknowledgements {
  /** By id, in the order in which they were acknowledged. */
  private readonly answers = new Map<string, Marked>();
  /** By name: each value that the server has acknowledged, the latest last. */
  private readonly items = new Map<string, unknown[]>();
  /** By source, which is different in each: the first grade that the student saw. */
  private readonly submissions = new Map<string, Grade | null>();
  /** By the assignment's name: the score when it was first shown as done, after which no work can change it. */
  private readonly scores = new Map<string, Score>();
  private version: SyncVersion | undefined;
  private readonly forgotten: string[] = [];

  /** Only a 200 acknowledges anything. */
  note({ path, sent, code, received }: Exchange): void {
    if (code !== 200) return;
    if (path === "answers") this.noteAnswers(sent as { answers: GivenAnswer[] }, received as (Marked | Unmarked)[]);
    else if (path === "me/sync") this.noteSync(sent as Pick<StoredWork, "items">, received as SyncVersion);
    else if (path === "me/assignments") this.noteScores(received as OwnAssignment[]);
    else if (path.includes("submissions")) this.noteSubmission(received as Submission);
  }

  /** The student has to have nothing left to send, so that the last value acknowledged is the last one written. */
  audit(stored: StoredWork): Audit {
    const audit: Audit = {
      writes: this.answers.size + this.submissions.size,
      lost: [...this.forgotten],
      grades: 0,
      changed: [],
    };
    this.auditAnswers(stored, audit);
    this.auditItems(stored, audit);
    this.auditSubmissions(stored, audit);
    for (const [name, score] of this.scores) auditGrade(audit, `the score for ${name}`, score, stored.scores.get(name));
    return audit;
  }

  private auditAnswers(stored: StoredWork, audit: Audit): void {
    const storedTries = (key: string): StoredWork["answers"] => stored.answers.filter((tried) => tried.key === key);
    const firstMarks = new Map<string, string>();
    for (const { key, answer, mark } of this.answers.values()) {
      if (!firstMarks.has(key)) firstMarks.set(key, mark);
      const isKept = storedTries(key).some((tried) => isDeepStrictEqual(tried.answer, answer));
      if (!isKept) audit.lost.push(`the answer ${asJson(answer)} to ${key}`);
    }
    for (const [key, mark] of firstMarks) {
      const [first] = storedTries(key).sort((a, b) => a.try - b.try);
      auditGrade(audit, `the first try at ${key}`, mark, first?.mark);
    }
  }

  private auditItems(stored: StoredWork, audit: Audit): void {
    for (const [name, values] of this.items) {
      const kept = stored.items.find((item) => item.name === name)?.value ?? null;
      const newerThanKept = values.slice(values.findLastIndex((value) => isDeepStrictEqual(value, kept)) + 1);
      audit.writes += values.length;
      audit.lost.push(...newerThanKept.map((value) => `${name} = ${asJson(value)}`));
    }
  }

  private auditSubmissions(stored: StoredWork, audit: Audit): void {
    for (const [source, grade] of this.submissions) {
      const kept = stored.submissions.find((submission) => submission.source === source);
      if (!kept) audit.lost.push("a submission");
      if (grade !== null) auditGrade(audit, "a submission's grade", grade, kept?.grade);
    }
  }

  private noteAnswers({ answers }: { answers: GivenAnswer[] }, results: (Marked | Unmarked)[]): void {
    for (const [index, { id }] of answers.entries()) {
      const result = results[index];
      if (result && "mark" in result && !this.answers.has(id)) this.answers.set(id, result);
    }
  }

  private noteSync({ items }: Pick<StoredWork, "items">, { epoch, revision }: SyncVersion): void {
    // The page would now send its own copies again, and hide the loss from the audit.
    if (this.version && epoch === this.version.epoch && revision < this.version.revision) {
      this.forgotten.push(`revision ${this.version.revision}, as the server went back to ${revision} with no restore`);
    }
    this.version = { epoch, revision };
    for (const { name, value } of items) {
      const values = this.items.get(name) ?? [];
      // A page that sends an old value again has not taken back what was acknowledged after it.
      if (!values.some((earlier) => isDeepStrictEqual(earlier, value))) this.items.set(name, [...values, value]);
    }
  }

  private noteScores(assignments: OwnAssignment[]): void {
    for (const { name, score } of assignments) {
      if (score.state === "done" && !this.scores.has(name)) this.scores.set(name, score);
    }
  }

  private noteSubmission({ source, grade }: Submission): void {
    this.submissions.set(source, this.submissions.get(source) ?? grade);
  }
}
