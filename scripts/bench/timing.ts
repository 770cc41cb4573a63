// Times work by the wall clock, and waits for a quiet moment in which to do that.
import { setTimeout as sleep } from "node:timers/promises";
import { withMachineLock } from "../../runner/src/jobs/machineLock";

const IDLE_CHECKS = 8;
const IDLE_CHECK_MS = 130;

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export const formatMs = (ms: number): string => `${Math.round(ms)} ms`;

/** A server holds the machine's lock while it precompiles headers. This waits until the lock has stayed free. */
export async function untilIdle(): Promise<void> {
  let idleChecks = 0;
  const startAgain = (): void => {
    idleChecks = 0;
  };
  while (idleChecks < IDLE_CHECKS) {
    await sleep(IDLE_CHECK_MS);
    await withMachineLock(new AbortController().signal, startAgain, () => Promise.resolve());
    idleChecks += 1;
  }
}
