// The messages about a learner's work: answers and their marks, feedback, and submissions to challenges.
import * as z from "zod";
import { Grade, Grading, GradingRecord } from "./grades";
import { Progress } from "./jobs";
import { LONGEST_COMMENT } from "./limits";
import { Answer, RenderedQuestion } from "./quizzes";

/** The last time that a `Date` can hold. */
const LATEST_TIME = 8.64e15;
export const Time = z.int().min(0).max(LATEST_TIME).describe("Milliseconds since 1970.");

export const GivenAnswer = z.object({
  id: z.string().min(1).max(64).describe("Chosen by the client, so that sending it again changes nothing."),
  key: z.string().max(200).describe("LESSON/QUESTION."),
  wording: z.string().max(64).optional().describe("The version that was on the page. Default: the current one."),
  answer: Answer,
});
export type GivenAnswer = z.infer<typeof GivenAnswer>;

export const Mark = z.enum(["correct", "incorrect", "skipped"]);
export type Mark = z.infer<typeof Mark>;

export const Marked = z
  .object({ key: z.string(), answer: Answer, mark: Mark, wording: z.string(), question: RenderedQuestion })
  .meta({ id: "Marked", description: "With the question's right answer and its explanations." });
export type Marked = z.infer<typeof Marked>;

export const Unmarked = z.object({ key: z.string(), reason: z.enum(["sign-in", "changed"]) });
export type Unmarked = z.infer<typeof Unmarked>;

export const HIGHEST_RATING = 10;
export const Rating = z.int().min(1).max(HIGHEST_RATING);
export const Feedback = z.strictObject({
  depth: Rating.optional(),
  clarity: Rating.optional(),
  comment: z.string().max(LONGEST_COMMENT).optional(),
});
export type Feedback = z.infer<typeof Feedback>;

export const SubmissionSummary = z
  .object({
    id: z.string(),
    challenge: z.string(),
    at: Time,
    grade: Grade.nullable().describe("Null until it has been graded."),
    speedup: z.number().nullable(),
    afterSolution: z.boolean().describe("Whether the model solution had been opened before."),
    practice: z.boolean().describe("Whether it therefore earns no points, unless a class has `countAfterSolution`."),
  })
  .meta({ id: "SubmissionSummary" });
export type SubmissionSummary = z.infer<typeof SubmissionSummary>;

export const Submission = SubmissionSummary.extend({
  source: z.string(),
  grading: Grading.nullable().describe("The latest. Null while it waits to be graded, or to be measured again."),
  gradings: z.array(GradingRecord).describe("Every grading that it has had, the oldest first."),
  progress: Progress.nullable(),
  heldUp: z.string().nullable().describe("Why it cannot be graded yet. It will be, once that is mended."),
}).meta({ id: "Submission" });
export type Submission = z.infer<typeof Submission>;

export const BestResult = z.object({
  challenge: z.string(),
  grade: Grade.nullable(),
  speedup: z.number().nullable(),
});
export type BestResult = z.infer<typeof BestResult>;

export const ModelSolution = z.object({ source: z.string(), explanation: z.string().describe("HTML.") });
export type ModelSolution = z.infer<typeof ModelSolution>;
