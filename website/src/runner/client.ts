import type { Job, JobRequest, JobResult } from "@runner/protocol/jobs";
import type { Outcome } from "@runner/protocol/results";
import { sessionHeaders } from "../account/session";

const RECONNECTS = 3;

const failed = (status: Outcome["status"], message: string): JobResult => ({ status, message, builds: [] });
const LOST = failed("unavailable", "The runner did not answer. Check that it is still running, then run again.");

/** The browser reconnects a dropped stream by itself, and each event is the job's whole state. */
function follow(url: string, onUpdate: (job: Job) => void): Promise<JobResult> {
  return new Promise((resolve) => {
    const events = new EventSource(url);
    let failures = 0;
    const end = (result: JobResult): void => {
      events.close();
      resolve(result);
    };
    events.onmessage = ({ data }: MessageEvent<string>) => {
      const job = JSON.parse(data) as Job;
      failures = 0;
      if (job.result) end(job.result);
      else onUpdate(job);
    };
    events.onerror = () => {
      if (events.readyState === EventSource.CLOSED || ++failures > RECONNECTS) end(LOST);
    };
  });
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
  const answer = await post<Job>(jobs, request);
  if (!("id" in answer)) return failed(answer.status, answer.message);

  const url = `${jobs}/${answer.id}`;
  const headers = await sessionHeaders();
  const cancel = (): void => void fetch(url, { method: "DELETE", headers, keepalive: true }).catch(() => undefined);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  window.addEventListener("pagehide", cancel);
  const result = await follow(`${url}/events`, onUpdate);
  signal.removeEventListener("abort", cancel);
  window.removeEventListener("pagehide", cancel);
  return result;
}
