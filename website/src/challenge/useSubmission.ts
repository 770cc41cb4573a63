// Fetches one submission, and polls for it until it has been graded.
import type { Submission } from "@runner/protocol/learning";
import { useEffect, useEffectEvent } from "react";
import { api, ApiError, NO_RESPONSE } from "../api/client";
import { type Fetched, useApi } from "../api/useApi";

const POLL_MS = 700;

export interface FetchedSubmission extends Fetched<Submission> {
  regrade(): Promise<void>;
}

/** Whether the reader has been signed out, or the submission is gone. */
function isPermanent(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 401 || error.status === 404);
}

export function useSubmission(id: string | undefined, onGraded: () => void): FetchedSubmission {
  const fetched = useApi<Submission>(id && `submissions/${id}`);
  // A server that does not answer may be restarting, and still has the submission.
  const needsPolling = fetched.value ? fetched.value.grade === null : fetched.status === NO_RESPONSE;

  const poll = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    const latest = await api<Submission>("GET", `submissions/${id}`);
    if (signal.aborted) return;
    fetched.set(latest);
    if (latest.grade !== null) onGraded();
  });
  const onPollFailure = useEffectEvent((error: unknown): void => {
    // Reloading meets the same error, which is then shown and ends the polling.
    if (isPermanent(error)) fetched.reload();
  });

  useEffect(() => {
    if (!needsPolling) return undefined;
    const polling = new AbortController();
    let inFlight = false;
    const pollUnlessInFlight = async (): Promise<void> => {
      if (inFlight) return;
      inFlight = true;
      await poll(polling.signal).catch((error: unknown) => onPollFailure(error));
      inFlight = false;
    };
    const timer = setInterval(() => void pollUnlessInFlight(), POLL_MS);
    return () => {
      polling.abort();
      clearInterval(timer);
    };
  }, [id, needsPolling]);

  const regrade = async (): Promise<void> => {
    fetched.set(await api<Submission>("POST", `submissions/${id}/regrading`));
  };
  return { ...fetched, regrade };
}
