// Sends a job to the runner over HTTP, and follows it to its result, even across a lost connection.
import type { Job, JobRequest, JobResult } from "@runner/protocol/jobs";
import type { Outcome } from "@runner/protocol/results";
import { sessionHeaders } from "../api/session";

const POLL_INTERVAL_MS = 1000;
/** A connection that has been silent for this long may have been cut without notice. */
const SILENCE_LIMIT_MS = 20_000;
/** How long the server may be out of reach before a job counts as lost. */
const GIVE_UP_MS = 60_000;

function failedJob(status: Outcome["status"], message: string): JobResult {
  return { status, message, builds: [] };
}

const NO_ANSWER = failedJob(
  "unavailable",
  "The runner did not answer. Check your connection and that it is running, then run again.",
);
const JOB_NOT_FOUND = failedJob(
  "unavailable",
  "The server no longer has this run, and may have been restarted. Run it again.",
);
const SIGNED_OUT = failedJob("rejected", "You have been signed out. Sign in, and run it again.");
const CANCELLED = failedJob("cancelled", "The job was cancelled.");
const RECONNECTING: Job = {
  id: "",
  state: "running",
  progress: { phase: "reconnecting" },
  partial: null,
  result: null,
};

/** Runs a job to its end. Aborting, or closing the page, cancels it. Whatever goes wrong is in the result. */
export async function runJob(
  baseUrl: string,
  request: JobRequest,
  signal: AbortSignal,
  onUpdate: (job: Job) => void,
): Promise<JobResult> {
  const jobsUrl = `${baseUrl}api/v1/jobs`;
  const answer = await postJson<Job>(jobsUrl, request, AbortSignal.timeout(GIVE_UP_MS));
  if (!("id" in answer)) return failedJob(answer.status, answer.message);
  onUpdate(answer);

  const jobUrl = `${jobsUrl}/${answer.id}`;
  const headers = await sessionHeaders();
  const cancel = (): void => {
    fetch(jobUrl, { method: "DELETE", headers, keepalive: true }).catch(() => undefined);
  };
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  window.addEventListener("pagehide", cancel);

  let result: JobResult | undefined;
  while (!result) {
    result = await streamUpdates(jobUrl, onUpdate);
    // The job goes on while the connection is down.
    result ??= await waitForServer(jobUrl, signal, onUpdate);
  }

  signal.removeEventListener("abort", cancel);
  window.removeEventListener("pagehide", cancel);
  return result;
}

/** The server's answer, or an outcome that says why there is none. */
export async function postJson<T>(url: string, body: object, signal?: AbortSignal): Promise<T | Outcome> {
  try {
    const headers = { "Content-Type": "application/json", ...(await sessionHeaders()) };
    const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal });
    return (await response.json()) as T;
  } catch {
    return NO_ANSWER;
  }
}

/** Passes on the job's events, each of which is its whole state. Gives the result, or undefined on a break. */
function streamUpdates(jobUrl: string, onUpdate: (job: Job) => void): Promise<JobResult | undefined> {
  return new Promise((resolve) => {
    const events = new EventSource(`${jobUrl}/events`);
    const onBroken = (): void => finish(undefined);
    let silenceTimer = setTimeout(onBroken, SILENCE_LIMIT_MS);
    const finish = (result: JobResult | undefined): void => {
      clearTimeout(silenceTimer);
      window.removeEventListener("offline", onBroken);
      events.close();
      resolve(result);
    };
    events.onmessage = ({ data }: MessageEvent<string>) => {
      const job = JSON.parse(data) as Job;
      if (job.result) {
        finish(job.result);
        return;
      }
      clearTimeout(silenceTimer);
      silenceTimer = setTimeout(onBroken, SILENCE_LIMIT_MS);
      onUpdate(job);
    };
    events.onerror = onBroken;
    window.addEventListener("offline", onBroken);
  });
}

/** Polls until the server answers. Gives the job's result or a failure, or undefined if it is still going. */
async function waitForServer(
  jobUrl: string,
  signal: AbortSignal,
  onUpdate: (job: Job) => void,
): Promise<JobResult | undefined> {
  const deadline = Date.now() + GIVE_UP_MS;
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    try {
      const response = await fetch(jobUrl, { signal: AbortSignal.timeout(SILENCE_LIMIT_MS) });
      if (response.status === 404) return JOB_NOT_FOUND;
      if (response.status === 401) return SIGNED_OUT;
      if (response.ok) {
        const job = (await response.json()) as Job;
        return job.result ?? undefined;
      }
    } catch {
      // The server is still out of reach.
    }
    if (Date.now() > deadline) return NO_ANSWER;
    onUpdate(RECONNECTING);
  }
  return CANCELLED;
}
