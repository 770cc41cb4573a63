import type { Submission } from "@runner/protocol/learning";
import { useEffect, useEffectEvent } from "react";
import { api, type Fetched, useApi } from "../account/api";

const POLL_MS = 700;

export interface Followed extends Fetched<Submission> {
  regrade(): Promise<void>;
}

/** A submission, which is asked after until it has a grade. */
export function useSubmission(id: string | undefined, onGraded: () => void): Followed {
  const fetched = useApi<Submission>(id && `submissions/${id}`);
  const { value } = fetched;
  const waiting = value?.grade === null;
  const poll = useEffectEvent(async (wanted: () => boolean): Promise<void> => {
    const latest = await api<Submission>("GET", `submissions/${id}`);
    if (!wanted()) return;
    fetched.set(latest);
    if (latest.grade !== null) onGraded();
  });
  useEffect(() => {
    if (!waiting) return undefined;
    let [wanted, asking] = [true, false];
    const timer = setInterval(() => {
      if (asking) return;
      asking = true;
      // The server may be restarting. It still has the submission, so ask again.
      void poll(() => wanted)
        .catch(() => undefined)
        .finally(() => (asking = false));
    }, POLL_MS);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [id, waiting]);
  return { ...fetched, regrade: async () => fetched.set(await api("POST", `submissions/${id}/regrading`)) };
}
