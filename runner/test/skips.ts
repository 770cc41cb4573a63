// Which tests may skip in CI. It installs all that the tests need, so any other skip means that a test went unrun.
import type { TestContext } from "vitest";
import type { Reporter, TestCase, TestModule } from "vitest/node";

declare module "vitest" {
  interface TaskMeta {
    maySkipInCi?: boolean;
  }
}

/** Skips for want of something that CI cannot install: cores, a CPU feature, a kernel setting, a service or data. */
export function skipEvenInCi(context: TestContext, lacking: boolean, reason: string): void {
  if (!lacking) return;
  context.task.meta.maySkipInCi = true;
  context.skip(reason);
}

function skippedWithoutCause(module: TestModule): TestCase[] {
  return [...module.children.allTests("skipped")].filter((test) => !test.meta().maySkipInCi);
}

/** Lists the tests that CI would not let skip. With HOTPATH_FORBID_SKIPS set, they fail the run. */
export default class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const skipped = modules.flatMap(skippedWithoutCause);
    if (skipped.length === 0) return;
    console.error("These tests were skipped, which CI does not allow:");
    for (const test of skipped) {
      const result = test.result();
      const reason = result.state === "skipped" ? result.note : undefined;
      console.error(`  ${test.module.relativeModuleId} > ${test.fullName}: ${reason ?? "no reason given"}`);
    }
    console.error("Install what they need, in .ci/run too. If CI cannot have it, use skipEvenInCi.");
    if (process.env.HOTPATH_FORBID_SKIPS) process.exitCode = 1;
  }
}
