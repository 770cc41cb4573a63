// One student's work in the scenario: answers, edits, listings, Runs and submissions, through the page's own code.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { QuestionVersion } from "../../../runner/src/course/syllabus";
import type { Grade } from "../../../runner/src/protocol/grades";
import type { JobRequest } from "../../../runner/src/protocol/jobs";
import type { Submission } from "../../../runner/src/protocol/learning";
import { lessonCode } from "../snippets";
import type { Browsers, Exchange } from "./browser";
import { answerTo, type Coursework, type Lesson } from "./coursework";
import { Acknowledgements, type StoredWork } from "./acknowledgements";
import { RETRY_AFTER_MS, Person } from "./person";

export const WAITS = {
  saved: "An answer or edit is stored",
  listed: "A listing arrives",
  accepted: "A Run is accepted",
  measured: "A Run's result arrives",
  graded: "A submission is graded",
};

export interface Wait {
  what: keyof typeof WAITS;
  from: number;
  to: number;
}

/** What the class went through, apart from the learner who floods. */
export class ClassMetrics {
  readonly waits: Wait[] = [];
  /** The HTTP status of each refusal, and when it came. */
  readonly refusals: { code: number; at: number }[] = [];
  readonly misgraded: string[] = [];
}

export interface Timeline {
  /** Settles when that share of the scenario has gone by. */
  at(share: number): Promise<void>;
  /** The share at which the early lesson is due. */
  due: number;
}

const EDITS = 10;
const WRONG_AT_FIRST = 0.4;
/** One in this many students does each. */
const ONE_IN = { lists: 2, runs: 10, submits: 20 };
/** With fewer, nobody would submit. */
export const FEWEST_STUDENTS = ONE_IN.submits;
const POLL_MS = 700;
const EXPECTED_GRADES: Record<"solution" | "wrong", Grade[]> = {
  solution: ["stretch", "pass", "unclear"],
  wrong: ["wrong"],
};

export class Student {
  readonly acknowledgements = new Acknowledgements();
  readonly person: Person;
  private randomCount = 0;
  /** How often the server has refused a request about a job because the student was signed out. */
  private signedOutJobRequests = 0;
  /** When each write that the page has yet to send was made. */
  private unsentSince: number[] = [];

  constructor(
    private readonly number: number,
    browsers: Browsers,
    private readonly metrics: ClassMetrics,
  ) {
    this.person = new Person(
      `student${number}`,
      browsers.open((exchange) => this.onExchange(exchange)),
    );
    // Whoever is signed out in the middle of their work sees that, and signs in again.
    this.person.page.session.subscribe(() => void this.signInAfterSignOut());
  }

  async work({ early, later, challenge }: Coursework, timeline: Timeline): Promise<void> {
    const sometime = (action: () => Promise<void>): Promise<void> => timeline.at(0.95 * this.random()).then(action);
    const does = (what: keyof typeof ONE_IN): boolean => this.number % ONE_IN[what] === 0;
    // Half of those who press Run have not edited the code.
    const edit = does("runs") && this.random() < 0.5 ? undefined : this.number;
    // Every third of those who submit has a wrong answer.
    const attempt = this.number % (3 * ONE_IN.submits) === 0 ? "wrong" : "solution";
    const activities = [
      this.takeLesson(early, 0, timeline.due - 0.05, timeline),
      this.takeLesson(later, 0.2, 1, timeline),
      this.editDrafts(timeline),
    ];
    if (does("lists")) activities.push(sometime(() => this.runJob({ kind: "asm", ...lessonCode("cpp", this.number) })));
    if (does("runs")) activities.push(sometime(() => this.pressRun(edit)));
    if (does("submits")) activities.push(sometime(() => this.submit(challenge, attempt)));
    await Promise.all(activities);
  }

  /** Comes back to the page, and stays until it has sent everything. */
  async finish(): Promise<void> {
    const { page } = this.person;
    for (;;) {
      await page.refreshSession();
      await this.person.signInIfAsked();
      await page.sync();
      if (!page.hasUnsent()) return;
      await sleep(RETRY_AFTER_MS);
    }
  }

  exportData(): Promise<Omit<StoredWork, "scores">> {
    return this.person.request("GET", "me/export");
  }

  /** From 0 up to 1, and the same every time that the scenario runs. */
  private random(): number {
    this.randomCount += 1;
    return createHash("sha256").update(`${this.number} ${this.randomCount}`).digest().readUInt32BE() / 2 ** 32;
  }

  private randomMoments(from: number, to: number, count: number): number[] {
    return Array.from({ length: count }, () => from + (to - from) * this.random()).sort((a, b) => a - b);
  }

  private onExchange(exchange: Exchange): void {
    this.acknowledgements.note(exchange);
    if (exchange.code >= 400) this.metrics.refusals.push({ code: exchange.code, at: performance.now() });
    if (exchange.code === 401 && exchange.path.startsWith("jobs")) this.signedOutJobRequests += 1;
    // The page empties its outbox once it has read the answer.
    setTimeout(() => {
      const { session, hasUnsent } = this.person.page;
      if (this.unsentSince.length === 0 || !session.get()?.account || hasUnsent()) return;
      for (const since of this.unsentSince.splice(0)) this.recordWait("saved", since);
    }, 5);
  }

  private async signInAfterSignOut(): Promise<void> {
    if (this.unsentSince.length === 0 || this.person.page.session.get()?.account) return;
    await sleep(RETRY_AFTER_MS);
    await this.person.signInIfAsked().catch(() => undefined);
  }

  private recordWait(what: keyof typeof WAITS, from: number): void {
    this.metrics.waits.push({ what, from, to: performance.now() });
  }

  private async takeLesson({ questions }: Lesson, from: number, to: number, timeline: Timeline): Promise<void> {
    const tries = questions.flatMap((version) => {
      const correctTry = { version, isCorrect: true };
      const isWrongAtFirst = this.random() < WRONG_AT_FIRST;
      return isWrongAtFirst ? [{ version, isCorrect: false }, correctTry] : [correctTry];
    });
    const moments = this.randomMoments(from, to, tries.length);
    for (const [index, { version, isCorrect }] of tries.entries()) {
      await timeline.at(moments[index] as number);
      await this.answer(version, isCorrect);
    }
    await this.finish();
    await this.person.request("GET", "me/assignments");
  }

  private async answer({ key, wording, question }: QuestionVersion, isCorrect: boolean): Promise<void> {
    const { page } = this.person;
    await this.person.signInIfAsked();
    const [, give] = page.rendered(() => page.useAnswer(key, wording));
    this.unsentSince.push(performance.now());
    give(answerTo(question, isCorrect));
  }

  /** Each draft is edited twice in a row and then left, so that no later edit can make up for a lost one. */
  private async editDrafts(timeline: Timeline): Promise<void> {
    const { page } = this.person;
    for (const [edit, moment] of this.randomMoments(0, 1, EDITS).entries()) {
      await timeline.at(moment);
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
    await Promise.all([this.runJob({ kind: "asm", ...code }), this.runJob({ kind: "bench", ...code })]);
  }

  /** The wait runs from the first press, however often a fault makes the student press again. */
  private async runJob(request: JobRequest): Promise<void> {
    const start = performance.now();
    let isAccepted = request.kind === "asm";
    for (;;) {
      await this.person.signInIfAsked();
      const signedOutBefore = this.signedOutJobRequests;
      const { status, message } = await this.person.page.runJob("/", request, new AbortController().signal, () => {
        if (!isAccepted) this.recordWait("accepted", start);
        isAccepted = true;
      });
      if (status === "ok") break;
      await this.person.page.refreshSession();
      const wasSignedOut = status === "rejected" && this.signedOutJobRequests > signedOutBefore;
      const isTransient = wasSignedOut || status === "unavailable" || status === "busy";
      if (!isTransient) throw new Error(`A job ended with ${status}. ${message}`);
      await sleep(RETRY_AFTER_MS);
    }
    this.recordWait(request.kind === "asm" ? "listed" : "measured", start);
  }

  private async submit(challenge: Coursework["challenge"], attempt: keyof typeof EXPECTED_GRADES): Promise<void> {
    const start = performance.now();
    const source = `${challenge[attempt]}// By ${this.person.name}\n`;
    let submission = await this.person.request<Submission>("POST", `challenges/${challenge.name}/submissions`, {
      source,
    });
    while (submission.grade === null) {
      await sleep(POLL_MS);
      submission = await this.person.request<Submission>("GET", `submissions/${submission.id}`);
    }
    this.recordWait("graded", start);
    if (!EXPECTED_GRADES[attempt].includes(submission.grade)) {
      this.metrics.misgraded.push(
        `${this.person.name}'s ${attempt}: ${submission.grade}. ${submission.grading?.message}`,
      );
    }
    await this.person.request("GET", "me/assignments");
  }
}
