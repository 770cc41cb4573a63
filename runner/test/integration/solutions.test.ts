// Grades the model solution and the fast wrong answer of each of the course's challenges.
import { loadChallenges } from "@runner/experiments/challenges";
import { checkChallenge } from "@runner/experiments/grading";
import { fingerprint } from "@runner/toolchains/fingerprint.mjs";
import { expect, test } from "vitest";
import { contentChecks, sampleOf } from "../contentChecks";
import { skipEvenInCi } from "../skips";
import { testRunner } from "./runners";

const runner = testRunner();
const describeContent = contentChecks(import.meta.filename);

const challenges = loadChallenges("examples");
const sample = sampleOf(
  challenges,
  ({ language }) => [language],
  ({ solution }) => solution.length,
);

for (const challenge of challenges) {
  const inputs = fingerprint("examples/challenges", [challenge.name]);
  describeContent({ name: challenge.name, inputs, isSample: sample.has(challenge) }, () => {
    test("its solution is correct, and its fast wrong answer fails", async (context) => {
      const { claims, skipped } = await checkChallenge(runner, challenge, false);
      skipEvenInCi(context, skipped !== undefined, skipped);
      expect(claims.map(({ refutation }) => refutation)).toEqual([undefined, undefined]);
    });
  });
}
