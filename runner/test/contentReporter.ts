// Writes down which content passed its tests, for contentChecks.ts to read in later runs.
import type { Reporter, TestModule, TestSuite } from "vitest/node";
import { type Check, PassedChecks } from "../../scripts/passedChecks";

export const CONTENT_RECORD = "runner/test/passed/content.txt";

declare module "vitest" {
  interface TaskMeta {
    check?: Check;
    isUnchanged?: boolean;
  }
}

/** A test that was skipped or filtered out has proved nothing. */
function passedWhole(suite: TestSuite): boolean {
  const tests = [...suite.children.allTests()];
  return suite.state() === "passed" && tests.every((test) => test.result().state === "passed");
}

export default class ContentReporter implements Reporter {
  private readonly record: string;

  constructor({ record = CONTENT_RECORD } = {}) {
    this.record = record;
  }

  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]): void {
    const suites = modules.flatMap((module) => [...module.children.suites()]).filter((suite) => suite.meta().check);
    // An error outside any test may have come from any of them.
    const passed = unhandledErrors.length === 0 ? suites.filter(passedWhole) : [];
    const failed = suites.filter((suite) => suite.state() === "failed");
    const checkOf = (suite: TestSuite): Check => suite.meta().check;
    new PassedChecks(this.record).update(passed.map(checkOf), failed.map(checkOf));

    const unchanged = modules
      .flatMap((module) => [...module.children.tests()])
      .filter((test) => test.meta().isUnchanged);
    if (suites.length + unchanged.length === 0) return;
    console.log(`Content: ${suites.length} checked, and ${unchanged.length} unchanged since they passed.`);
    console.log(`Commit ${this.record} if it has changed.`);
  }
}
