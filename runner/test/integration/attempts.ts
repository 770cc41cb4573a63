// Two of the course's challenges, and ways to alter one, for the tests of grading.
import { loadChallenges } from "@runner/experiments/challenges";

const challenges = loadChallenges("examples");
export const orders = challenges.find(({ name }) => name === "large-orders");
export const positions = challenges.find(({ name }) => name === "boxed-positions");

/** The original of `orders`, with this code at the start of its function. */
export function withFirst(code, preamble = "") {
  return preamble + orders.original.replace("  int count = 0;", `${code}\n  int count = 0;`);
}
