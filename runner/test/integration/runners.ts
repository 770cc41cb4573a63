// Runners for tests, which close themselves and do no work in the background.
import { Runner } from "@runner/jobs/runner";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import { afterAll } from "vitest";

const opened: Runner[] = [];
afterAll(() => Promise.all(opened.map((runner) => runner.close())));

/**
 * After each compile, an ordinary runner starts to precompile that snippet's headers for the next edit. A test makes no
 * edit, so that would only take a core from other tests. This runner uses the precompiled headers that exist already.
 */
export function testRunner(limits = {}, { home = undefined, ...options } = {}): Runner {
  const runner = new Runner(home, { ...DEFAULT_LIMITS, ...limits }, options);
  void runner.worker.cores.close();
  opened.push(runner);
  return runner;
}
