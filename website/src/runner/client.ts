import type { Job, JobRequest, JobResult } from "@runner/protocol/jobs";
import type { Outcome } from "@runner/protocol/results";
import { sessionHeaders } from "../api/session";

const RETRY_MS = 1000;
/** A stream that has said nothing for this long may have been cut without a word. */
const QUIET_MS = 20_000;
const PATIENCE_MS = 60_000;

const failed = (status: Outcome["status"], message: string): JobResult => ({ status, message, builds: [] });
const LOST = failed(
  "unavailable",
  "The runner did not answer. Check your connection and that it is running, then run again.",
);
const FORGOTTEN = failed(
  "unavailable",
  "The server no longer has this run, and may have been restarted. Run it again.",
);

/** Until the job ends, or the stream does. Each event is the job's whole state. */
function listen(url: string, onUpdate: (job: Job) => void): Promise<JobResult | undefined> {
  return new Promise((resolve) => {
    const events = new EventSource(url);
    let quiet = setTimeout(() => end(), QUIET_MS);
    const broken = (): void => end();
    const end = (result?: JobResult): void => {
      clearTimeout(quiet);
      window.removeEventListener("offline", broken);
      events.close();
      resolve(result);
    };
    events.onmessage = ({ data }: MessageEvent<string>) => {
      const job = JSON.parse(data) as Job;
      if (job.result) return end(job.result);
      clearTimeout(quiet);
      quiet = setTimeout(broken, QUIET_MS);
      onUpdate(job);
    };
    events.onerror = broken;
    window.addEventListener("offline", broken);
  });
}

/** The job goes on while the connection is down, so this asks after it until there is an answer. */
async function follow(url: string, signal: AbortSignal, onUpdate: (job: Job) => void): Promise<JobResult> {
  for (;;) {
    const result = await listen(`${url}/events`, onUpdate);
    if (result) return result;
    for (const since = Date.now(); ;) {
      if (signal.aborted) return failed("cancelled", "The job was cancelled.");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      const response = await fetch(url, { signal: AbortSignal.timeout(QUIET_MS) }).catch(() => undefined);
      if (response?.status === 404) return FORGOTTEN;
      if (response?.status === 401) return failed("rejected", "You have been signed out. Sign in, and run it again.");
      const job = response?.ok ? ((await response.json().catch(() => undefined)) as Job | undefined) : undefined;
      if (job?.result) return job.result;
      if (job) break;
      if (Date.now() - since > PATIENCE_MS) return LOST;
      onUpdate({ id: "", state: "running", progress: { phase: "reconnecting" }, partial: null, result: null });
    }
  }
}

/** The answer, or why there is none. */
export async function post<T>(url: string, body: object, signal?: AbortSignal): Promise<T | Outcome> {
  try {
    const headers = { "Content-Type": "application/json", ...(await sessionHeaders()) };
    return (await (await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal })).json()) as T;
  } catch {
    return LOST;
  }
}

/** Runs a job to its end. Aborting, or closing the page, cancels it. Whatever goes wrong is in the result. */
export async function runJob(
  baseUrl: string,
  request: JobRequest,
  signal: AbortSignal,
  onUpdate: (job: Job) => void,
): Promise<JobResult> {
  const jobs = `${baseUrl}api/v1/jobs`;
  const answer = await post<Job>(jobs, request, AbortSignal.timeout(PATIENCE_MS));
  if (!("id" in answer)) return failed(answer.status, answer.message);
  onUpdate(answer);

  const url = `${jobs}/${answer.id}`;
  const headers = await sessionHeaders();
  const cancel = (): void => void fetch(url, { method: "DELETE", headers, keepalive: true }).catch(() => undefined);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  window.addEventListener("pagehide", cancel);
  const result = await follow(url, signal, onUpdate);
  signal.removeEventListener("abort", cancel);
  window.removeEventListener("pagehide", cancel);
  return result;
}
