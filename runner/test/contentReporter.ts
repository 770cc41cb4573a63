// Writes down which content passed its tests, for contentChecks.ts to read in later runs.
import type { Reporter, TestModule, TestSuite } from "vitest/node";
import { type Check, PassedChecks } from "../../scripts/passedChecks";

export const CONTENT_RECORD = "runner/test/passed/content.txt";

declare module "vitest" {
  interface TaskMeta {
    check?: Check;
  }
}

/** A test that was skipped or filtered out has proved nothing. */
function passedWhole(suite: TestSuite): boolean {
  const tests = [...suite.children.allTests()];
  return suite.state() === "passed" && tests.every((test) => test.result().state === "passed");
}

export default class ContentReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]): void {
    const suites = modules.flatMap((module) => [...module.children.suites()]).filter((suite) => suite.meta().check);
    // An error outside any test may have come from any of them.
    const passed = unhandledErrors.length === 0 ? suites.filter(passedWhole) : [];
    const failed = suites.filter((suite) => suite.state() === "failed");
    const checkOf = (suite: TestSuite): Check => suite.meta().check;
    new PassedChecks(CONTENT_RECORD).update(passed.map(checkOf), failed.map(checkOf));
    if (suites.length > 0)
      console.log(`Pieces of content checked: ${suites.length}. Commit any change to ${CONTENT_RECORD}.`);
  }
}
