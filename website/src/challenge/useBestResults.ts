// Fetches the learner's best result at each challenge that they have tried.
import type { BestResult } from "@runner/protocol/learning";
import { useApi } from "../api/useApi";
import { useRunnerInfo } from "../runner/useRunnerInfo";

export function useBestResults(): BestResult[] {
  const runner = useRunnerInfo();
  const canAsk = runner?.present && !runner.needsSignIn;
  return useApi<BestResult[]>(canAsk && "me/challenges").value ?? [];
}
