// Simulates the learners of a course, who sign in and run jobs over HTTP.
import { randomUUID } from "node:crypto";
import { createAccount, hashPassword } from "../../runner/src/course/accounts/accounts";
import { openDatabase } from "../../runner/src/course/database/database";
import type { Session } from "../../runner/src/protocol/accounts";
import type { Job, JobRequest } from "../../runner/src/protocol/jobs";
import { postJson } from "./server";

export interface Credentials {
  email: string;
  password: string;
}

/** How the server answered a request for a job. */
export interface SubmitAnswer {
  /** Undefined if the job was refused. */
  id: string | undefined;
  status: number;
  retryAfter: string | null;
  answerMs: number;
  cancel: () => Promise<void>;
}

/** Each event is a line of "data: " and the job's whole state. */
function lastJobIn(events: string): Job {
  const lastEvent = events.split("\n").findLast((line) => line.startsWith("data: ")) ?? "";
  return JSON.parse(lastEvent.slice("data: ".length)) as Job;
}

/** Someone who is signed in, and makes the requests that the page makes. */
export class Learner {
  private constructor(
    private readonly jobsUrl: string,
    readonly headers: Record<string, string>,
  ) {}

  static async signIn(address: string, credentials: Credentials): Promise<Learner> {
    const response = await postJson(`${address}api/v1/session`, credentials);
    if (!response.ok) throw new Error(`${credentials.email} could not sign in. ${await response.text()}`);
    const [cookie = ""] = response.headers.getSetCookie()[0]?.split(";") ?? [];
    const { csrfToken } = (await response.json()) as Session;
    return new Learner(`${address}api/v1/jobs`, { cookie, "X-CSRF-Token": csrfToken ?? "" });
  }

  async submit(job: JobRequest): Promise<SubmitAnswer> {
    const start = performance.now();
    const response = await postJson(this.jobsUrl, job, this.headers);
    const { id } = (await response.json()) as Partial<Job>;
    return {
      id,
      status: response.status,
      retryAfter: response.headers.get("Retry-After"),
      answerMs: performance.now() - start,
      cancel: async () => {
        if (id) await this.cancel(id);
      },
    };
  }

  /** Follows the job's events to its end, and throws unless that is `ok`. */
  async run(job: JobRequest): Promise<{ acceptedMs: number; doneMs: number }> {
    const start = performance.now();
    const { id, status, answerMs } = await this.submit(job);
    if (!id) throw new Error(`A job was refused with ${status}.`);
    const events = await fetch(`${this.jobsUrl}/${id}/events`, { headers: this.headers });
    const { result } = lastJobIn(await events.text());
    if (result?.status !== "ok") throw new Error(`A job ended with ${result?.status}. ${result?.message}`);
    return { acceptedMs: answerMs, doneMs: performance.now() - start };
  }

  private async cancel(id: string): Promise<void> {
    const response = await fetch(`${this.jobsUrl}/${id}`, { method: "DELETE", headers: this.headers });
    await response.text();
  }
}

/** Makes students' accounts in a course's data folder, before it is served. */
export async function createLearners(data: string, count: number): Promise<Credentials[]> {
  const password = randomUUID();
  const passwordHash = await hashPassword(password);
  const emails = Array.from({ length: count }, (_, index) => `learner${index}@example.edu`);
  const db = openDatabase(data);
  db.transaction(() => {
    for (const email of emails) createAccount(db, { name: email, email }, "student", passwordHash);
  });
  db.close();
  return emails.map((email) => ({ email, password }));
}
