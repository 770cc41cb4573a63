import type { Submission } from "@runner/protocol/learning";
import { useEffect, useEffectEvent } from "react";
import { api, ApiError, NO_RESPONSE } from "../api/client";
import { type Fetched, useApi } from "../api/useApi";

const POLL_MS = 700;

export interface Followed extends Fetched<Submission> {
  regrade(): Promise<void>;
}

/** A submission, which is asked after until it has a grade. */
export function useSubmission(id: string | undefined, onGraded: () => void): Followed {
  const fetched = useApi<Submission>(id && `submissions/${id}`);
  const { value } = fetched;
  const waiting = value ? value.grade === null : fetched.status === NO_RESPONSE;
  const poll = useEffectEvent(async (wanted: () => boolean): Promise<void> => {
    const latest = await api<Submission>("GET", `submissions/${id}`);
    if (!wanted()) return;
    fetched.set(latest);
    if (latest.grade !== null) onGraded();
  });
  // With no answer the server may be restarting, and still has the submission. A refusal is asked for again, to be shown.
  const giveUpIfRefused = useEffectEvent((error: unknown): void => {
    if (error instanceof ApiError && [401, 404].includes(error.status)) fetched.reload();
  });
  useEffect(() => {
    if (!waiting) return undefined;
    let wanted = true;
    let asking = false;
    const timer = setInterval(() => {
      if (asking) return;
      asking = true;
      void poll(() => wanted)
        .catch((error: unknown) => giveUpIfRefused(error))
        .finally(() => (asking = false));
    }, POLL_MS);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [id, waiting]);
  return { ...fetched, regrade: async () => fetched.set(await api("POST", `submissions/${id}/regrading`)) };
}
