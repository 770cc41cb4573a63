// One student's work over the play: answers, edits, listings, Runs and submissions, through the page's own code.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { QuestionVersion } from "../../../runner/src/course/syllabus";
import type { Grade } from "../../../runner/src/protocol/grades";
import type { JobRequest } from "../../../runner/src/protocol/jobs";
import type { Submission } from "../../../runner/src/protocol/learning";
import { lessonCode } from "../learners";
import type { Browsers, Exchange } from "./browser";
import { answerTo, type Coursework, type Lesson } from "./coursework";
import { Ledger, type Stored } from "./ledger";
import { PATIENCE_MS, Person } from "./person";

export const WAITS = {
  saved: "An answer or edit is stored",
  listed: "A listing arrives",
  accepted: "A Run is accepted",
  measured: "A Run's result arrives",
  graded: "A submission is graded",
};

/** What the class went through, apart from the learner who floods. */
export class Experience {
  readonly waits: { what: keyof typeof WAITS; from: number; to: number }[] = [];
  /** The HTTP status of each refusal, and when it came. */
  readonly refusals: { code: number; at: number }[] = [];
  readonly misgraded: string[] = [];
}

export interface Timetable {
  /** Settles when that share of the play has gone by. */
  at(share: number): Promise<void>;
  /** The share at which the early lesson is due. */
  due: number;
}

const EDITS = 10;
const WRONG_AT_FIRST = 0.4;
/** One in this many students does each. */
const ONE_IN = { lists: 2, runs: 10, submits: 20 };
const POLL_MS = 700;
const FAIR_GRADES: Record<"solution" | "wrong", Grade[]> = {
  solution: ["stretch", "pass", "unclear"],
  wrong: ["wrong"],
};

export class Student {
  readonly ledger = new Ledger();
  readonly person: Person;
  private draws = 0;
  /** When each write that the page has yet to send was made. */
  private unsentSince: number[] = [];

  constructor(
    private readonly number: number,
    browsers: Browsers,
    private readonly experience: Experience,
  ) {
    this.person = new Person(
      `student${number}`,
      browsers.open((exchange) => this.see(exchange)),
    );
    // Whoever is signed out in the middle of their work sees that, and signs in again.
    this.person.page.session.subscribe(() => void this.reactToSession());
  }

  async work({ early, later, challenge }: Coursework, timetable: Timetable): Promise<void> {
    const sometime = (action: () => Promise<void>): Promise<void> => timetable.at(0.95 * this.draw()).then(action);
    const does = (what: keyof typeof ONE_IN): boolean => this.number % ONE_IN[what] === 0;
    const edit = does("runs") && this.draw() < 0.5 ? undefined : this.number;
    const attempt = this.number % (3 * ONE_IN.submits) === 0 ? "wrong" : "solution";
    await Promise.all([
      this.takeLesson(early, 0, timetable.due - 0.05, timetable),
      this.takeLesson(later, 0.2, 1, timetable),
      this.editDrafts(timetable),
      does("lists") && sometime(() => this.job({ kind: "asm", ...lessonCode("cpp", this.number) })),
      does("runs") && sometime(() => this.pressRun(edit)),
      does("submits") && sometime(() => this.submit(challenge, attempt)),
    ]);
  }

  /** Comes back to the page, and stays until it has sent everything. */
  async finish(): Promise<void> {
    const { page } = this.person;
    for (;;) {
      await page.refreshSession();
      await this.person.signInIfAsked();
      await page.sync();
      if (!page.hasUnsent()) return;
      await sleep(PATIENCE_MS);
    }
  }

  exported(): Promise<Omit<Stored, "scores">> {
    return this.person.ask("GET", "me/export");
  }

  /** From 0 up to 1, and the same in every play. */
  private draw(): number {
    this.draws += 1;
    return createHash("sha256").update(`${this.number} ${this.draws}`).digest().readUInt32BE() / 2 ** 32;
  }

  private momentsBetween(from: number, to: number, count: number): number[] {
    return Array.from({ length: count }, () => from + (to - from) * this.draw()).sort((a, b) => a - b);
  }

  private see(exchange: Exchange): void {
    this.ledger.note(exchange);
    if (exchange.code >= 400) this.experience.refusals.push({ code: exchange.code, at: performance.now() });
    // The page empties its outbox once it has read the answer.
    setTimeout(() => {
      const { session, hasUnsent } = this.person.page;
      if (this.unsentSince.length === 0 || !session.get()?.account || hasUnsent()) return;
      for (const since of this.unsentSince.splice(0)) this.waited("saved", since);
    }, 5);
  }

  private async reactToSession(): Promise<void> {
    if (this.unsentSince.length === 0 || this.person.page.session.get()?.account) return;
    await sleep(PATIENCE_MS);
    await this.person.signInIfAsked().catch(() => undefined);
  }

  private waited(what: keyof typeof WAITS, from: number): void {
    this.experience.waits.push({ what, from, to: performance.now() });
  }

  private async takeLesson({ questions }: Lesson, from: number, to: number, timetable: Timetable): Promise<void> {
    const tries = questions.flatMap((version) =>
      (this.draw() < WRONG_AT_FIRST ? [false, true] : [true]).map((rightly) => ({ version, rightly })),
    );
    const moments = this.momentsBetween(from, to, tries.length);
    for (const [at, { version, rightly }] of tries.entries()) {
      await timetable.at(moments[at] as number);
      await this.answer(version, rightly);
    }
    await this.finish();
    await this.person.ask("GET", "me/assignments");
  }

  private async answer({ key, wording, question }: QuestionVersion, rightly: boolean): Promise<void> {
    const { page } = this.person;
    await this.person.signInIfAsked();
    const [, give] = page.rendered(() => page.useAnswer(key, wording));
    this.unsentSince.push(performance.now());
    give(answerTo(question, rightly));
  }

  /** Each draft is edited twice in a row and then left, so that no later edit can make up for a lost one. */
  private async editDrafts(timetable: Timetable): Promise<void> {
    const { page } = this.person;
    for (const [edit, moment] of this.momentsBetween(0, 1, EDITS).entries()) {
      await timetable.at(moment);
      await this.person.signInIfAsked();
      const [, store] = page.rendered(() =>
        page.useStored(`draft:experiment-${Math.floor(edit / 2)}:cpp`, page.isObject),
      );
      this.unsentSince.push(performance.now());
      store({ files: { "snippet.cpp": `// Edit ${edit} by ${this.person.name}\n` } });
    }
  }

  private async pressRun(edit: number | undefined): Promise<void> {
    const code = lessonCode("cpp", edit);
    await Promise.all([this.job({ kind: "asm", ...code }), this.job({ kind: "bench", ...code })]);
  }

  /** The wait runs from the first press, however often a fault makes the student press again. */
  private async job(request: JobRequest): Promise<void> {
    const start = performance.now();
    let isAccepted = request.kind === "asm";
    for (;;) {
      await this.person.signInIfAsked();
      const { status, message } = await this.person.page.runJob("/", request, new AbortController().signal, () => {
        if (!isAccepted) this.waited("accepted", start);
        isAccepted = true;
      });
      if (status === "ok") break;
      await this.person.page.refreshSession();
      const isSignedOut = status === "rejected" && /sign(ed)? (in|out)/i.test(message);
      if (!isSignedOut && status !== "unavailable" && status !== "busy")
        throw new Error(`A job ended with ${status}. ${message}`);
      await sleep(PATIENCE_MS);
    }
    this.waited(request.kind === "asm" ? "listed" : "measured", start);
  }

  private async submit(challenge: Coursework["challenge"], attempt: keyof typeof FAIR_GRADES): Promise<void> {
    const start = performance.now();
    const source = `${challenge[attempt]}// By ${this.person.name}\n`;
    let submission = await this.person.ask<Submission>("POST", `challenges/${challenge.name}/submissions`, { source });
    while (submission.grade === null) {
      await sleep(POLL_MS);
      submission = await this.person.ask<Submission>("GET", `submissions/${submission.id}`);
    }
    this.waited("graded", start);
    if (!FAIR_GRADES[attempt].includes(submission.grade)) {
      this.experience.misgraded.push(
        `${this.person.name}'s ${attempt}: ${submission.grade}. ${submission.grading?.message}`,
      );
    }
    await this.person.ask("GET", "me/assignments");
  }
}
