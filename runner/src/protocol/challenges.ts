// The format of challenge.yaml.
import * as z from "zod";

export const ChallengeFile = z
  .strictObject({
    format: z.literal(1),
    title: z.string().min(1),
    lesson: z.string().describe("The lesson that it follows."),
    summary: z.string().min(1).describe("One sentence, for lists."),
    brief: z.string().min(1).describe("Markdown: what the code does, and what may be assumed of its input."),
    toolchain: z.string().optional(),
    flags: z.string().default(""),
    cores: z.int().min(1).default(1),
    features: z.array(z.string()).default([]).describe("As /proc/cpuinfo names them."),
    checked: z.array(z.int().min(0)).min(1).max(40).describe("The sizes of input that answers are checked at."),
    timed: z.int().min(1).describe("The size that is timed."),
    pass: z.number().min(1.3),
    stretch: z.number(),
    hints: z.array(z.string().min(1)).min(1),
    explanation: z.string().min(1).describe("Markdown, shown with the model solution."),
  })
  .refine(({ pass, stretch }) => stretch > pass, { path: ["stretch"], error: "must be above `pass`" });
export type ChallengeSpec = z.infer<typeof ChallengeFile>;

/** The rules by which a job's second build is graded against its first. */
export type GradingRules = Pick<ChallengeSpec, "cores" | "features" | "checked" | "timed" | "pass" | "stretch">;
