// Takes the machine's lock, prints each step, and holds the lock until its input ends. SIGUSR2 cancels its wait.
import { text } from "node:stream/consumers";
import { withMachineLock } from "../../src/jobs/machineLock";

const cancelling = new AbortController();
process.on("SIGUSR2", () => cancelling.abort(new Error("cancelled")));

async function hold(): Promise<void> {
  console.log("holding");
  await text(process.stdin);
}

try {
  await withMachineLock(cancelling.signal, () => console.log("waiting"), hold);
} catch (error) {
  console.log((error as Error).message);
}
