// The grading of an attempt at a challenge.
import * as z from "zod";
import { Diagnostic, Machine, Outcome } from "./results";

export const Grade = z
  .enum(["stretch", "pass", "too-slow", "unclear", "correct", "wrong", "failed", "not-graded"])
  .describe("`correct` is for a check without timing. `not-graded` is the runner's trouble, and `failed` the code's.");
export type Grade = z.infer<typeof Grade>;

export const FailingInput = z.object({
  size: z.int(),
  given: z.string(),
  expected: z.string(),
  got: z.string().nullable().describe("Null if it gave no answer."),
});
export type FailingInput = z.infer<typeof FailingInput>;

export const Timing = z.object({
  speedup: z.number(),
  low: z.number(),
  high: z.number(),
  originalNs: z.number(),
  attemptNs: z.number(),
  rounds: z.int(),
  pass: z.number().describe("The thresholds that it was graded by."),
  stretch: z.number(),
  busy: z
    .boolean()
    .optional()
    .describe("Whether other programs were using the cores. Absent where the times are medians, and not averages."),
});
export type Timing = z.infer<typeof Timing>;

export const Grading = Outcome.extend({
  grade: Grade,
  diagnostics: z.array(Diagnostic),
  output: z.string(),
  failing: FailingInput.nullable(),
  timing: Timing.nullable(),
  machine: Machine.nullable(),
}).meta({ id: "Grading" });
export type Grading = z.infer<typeof Grading>;

export const GradingRecord = z.object({
  at: z.int().nullable().describe("Milliseconds since 1970. Null if its time was not kept."),
  grade: Grade,
  speedup: z.number().nullable(),
});
export type GradingRecord = z.infer<typeof GradingRecord>;

/** The grading of an attempt that gave no answers to check. */
export function ungraded(outcome: Outcome, evidence: Partial<Grading> = {}): Grading {
  const isRunnersFault = ["busy", "cancelled", "unavailable"].includes(outcome.status);
  const blank = { diagnostics: [], output: "", failing: null, timing: null, machine: null };
  return { ...blank, ...evidence, ...outcome, grade: isRunnersFault ? "not-graded" : "failed" };
}

/** The grading of an attempt that met a time limit through no fault of its own. */
export function tooBusyToTell(): Grading {
  const message = "The machine was too busy to finish grading in time.";
  return { ...ungraded({ status: "ok", message }), grade: "unclear" };
}
