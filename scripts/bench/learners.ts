import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { createAccount, hashPassword } from "../../runner/src/course/accounts/accounts";
import { openDatabase } from "../../runner/src/course/database/database";
import { loadExperiment } from "../../runner/src/experiments/load";
import type { Session } from "../../runner/src/protocol/accounts";
import type { Job, JobCode, JobRequest } from "../../runner/src/protocol/jobs";
import type { LanguageId } from "../../runner/src/protocol/languages";
import { root } from "../steps";

const JSON_TYPE = { "Content-Type": "application/json" };

interface Submitted {
  id: string | undefined;
  code: number;
  retryAfter: string | null;
  /** Until the answer, which has the job's place in the queue. */
  placeMs: number;
  cancel: () => Promise<unknown>;
}

/** The code of the lesson on inlining, or that with an edit that no other learner has made. */
export function lessonCode(language: LanguageId, edit?: number): JobCode {
  const edition = loadExperiment(join(root, "examples", "inlining")).editions.find(
    (each) => each.language === language,
  );
  if (!edition) throw new Error(`The experiment has no ${language}.`);
  const mark = edit === undefined ? "" : `\n// ${edit} ${Date.now()}\n`;
  return {
    files: edition.files.map(({ name, content }) => ({ name, content: content + mark })),
    libraries: [],
    builds: [{ flags: edition.flags }],
  };
}

/** Someone who is signed in, and makes the requests that the page makes. */
export class Learner {
  private constructor(
    private readonly jobs: string,
    readonly headers: Record<string, string>,
  ) {}

  static async signIn(address: string, credentials: { email: string; password: string }): Promise<Learner> {
    const response = await fetch(`${address}api/v1/session`, {
      method: "POST",
      headers: JSON_TYPE,
      body: JSON.stringify(credentials),
    });
    const [cookie = ""] = response.headers.getSetCookie()[0]?.split(";") ?? [];
    return new Learner(`${address}api/v1/jobs`, {
      cookie,
      "X-CSRF-Token": ((await response.json()) as Session).csrfToken ?? "",
    });
  }

  async submit(job: object): Promise<Submitted> {
    const { jobs, headers } = this;
    const start = performance.now();
    const response = await fetch(jobs, {
      method: "POST",
      headers: { ...headers, ...JSON_TYPE },
      body: JSON.stringify(job),
    });
    const { id } = (await response.json()) as Partial<Job>;
    return {
      id,
      code: response.status,
      retryAfter: response.headers.get("Retry-After"),
      placeMs: performance.now() - start,
      cancel: async () => id && (await fetch(`${jobs}/${id}`, { method: "DELETE", headers })).text(),
    };
  }

  /** Follows the job's events to its end, and throws unless that is `ok`. */
  async run(job: object): Promise<{ placeMs: number; doneMs: number }> {
    const start = performance.now();
    const { id, code, placeMs } = await this.submit(job);
    if (!id) throw new Error(`A job was refused with ${code}.`);
    const events = await (await fetch(`${this.jobs}/${id}/events`, { headers: this.headers })).text();
    const { result } = JSON.parse(events.slice(events.lastIndexOf("\ndata: ") + 1).replace("data: ", "")) as Job;
    if (result?.status !== "ok") throw new Error(`A job ended with ${result?.status}. ${result?.message}`);
    return { placeMs, doneMs: performance.now() - start };
  }
}

/** Makes accounts in a course's data folder. Returns how to sign them all in, once it is served. */
export async function enrolLearners(data: string, count: number): Promise<(address: string) => Promise<Learner[]>> {
  const password = randomUUID();
  const db = openDatabase(data);
  const passwordHash = await hashPassword(password);
  const emails = Array.from({ length: count }, (_, at) => `learner${at}@example.edu`);
  db.transaction(() => emails.forEach((email) => createAccount(db, { name: email, email }, "student", passwordHash)));
  db.close();
  return (address) => Promise.all(emails.map((email) => Learner.signIn(address, { email, password })));
}
