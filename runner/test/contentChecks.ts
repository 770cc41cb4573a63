// Runs the tests of a piece of content only if it, or the code that it runs through, has changed since they passed.
import { basename } from "node:path";
import { afterAll, describe } from "vitest";
import { checkOf, checksEverything, PassedChecks } from "../../scripts/passedChecks";
import { hashOfCode, inputsOfSystem } from "./contentInputs";
import { CONTENT_RECORD } from "./contentReporter";

interface Content {
  name: string;
  /** Everything of its own that could change the outcome of its tests. */
  inputs: unknown;
  /** A sample is checked every time, to show that this machine can do such checks. */
  isSample?: boolean;
  /** Whether its tests may run at the same time as those of the content next to it. */
  concurrent?: boolean;
}

type DescribeContent = (content: Content, defineTests: () => void) => void;

/**
 * Returns a `describe` for content. `commands` are the modules that the test file runs without importing them. Vitest
 * fails a file that defines no test, so each needs one that always runs.
 */
export function contentChecks(testFile: string, commands: string[] = []): DescribeContent {
  const passed = new PassedChecks(CONTENT_RECORD);
  const code = hashOfCode(process.cwd(), [testFile, ...commands]);
  let leftOut = 0;
  afterAll(() => {
    if (leftOut > 0) console.log(`Left out, as unchanged since they passed: ${leftOut}`);
  });
  return ({ name, inputs, isSample = false, concurrent = false }, defineTests) => {
    const check = checkOf(`${basename(testFile, ".test.ts")}/${name}`, [code, inputs]);
    if (isSample || checksEverything() || !passed.has(check)) {
      describe(name, { meta: { check }, concurrent }, defineTests);
    } else {
      leftOut += 1;
    }
  };
}

/** Returns a `describe` for case studies, whose tests go through `hotpath example`. */
export function systemChecks(testFile: string): (name: string, defineTests: () => void, alsoReads?: unknown) => void {
  const describeContent = contentChecks(testFile, ["runner/src/cli/example.ts"]);
  return (name, defineTests, alsoReads) =>
    describeContent({ name, inputs: [inputsOfSystem("examples/systems", name), alsoReads] }, defineTests);
}

/** The smallest item of each kind. An item can be of several kinds, as an experiment in two languages is. */
export function sampleOf<T>(items: T[], kindsOf: (item: T) => string[], sizeOf: (item: T) => number): Set<T> {
  const smallestFirst = items.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const kinds = items.flatMap(kindsOf);
  return new Set(kinds.map((kind) => smallestFirst.find((item) => kindsOf(item).includes(kind))));
}
