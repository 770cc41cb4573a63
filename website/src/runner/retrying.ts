// Tries things again that failed because the network or the server was away.

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10_000;

/** Ends early if the browser comes back online, or on the signal. */
function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      window.removeEventListener("online", end);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    window.addEventListener("online", end);
    signal.addEventListener("abort", end);
  });
}

/** Calls `attempt`, with longer and longer pauses, until it returns true or the signal is given. */
export async function keepTrying(signal: AbortSignal, attempt: () => Promise<boolean>): Promise<void> {
  for (let ms = FIRST_PAUSE_MS; !signal.aborted; ms = Math.min(2 * ms, LONGEST_PAUSE_MS)) {
    if ((await attempt()) || signal.aborted) return;
    await pause(ms, signal);
  }
}
