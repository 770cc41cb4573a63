// A lesson's questions as an author writes them, and the answers that a learner gives.
import * as z from "zod";

const Id = z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be lower-case words joined by dashes");
/** YAML reads an option such as `64` as a number. */
const Text = z.union([z.string().min(1), z.number().transform(String)]);

const Options = z
  .array(z.strictObject({ id: Id, text: Text, correct: z.boolean().default(false), why: Text }))
  .min(2)
  .refine((options) => new Set(options.map(({ id }) => id)).size === options.length, "two options share an id");

const OneCorrect = Options.refine(
  (options) => options.filter(({ correct }) => correct).length === 1,
  "exactly one option must have `correct: true`",
);

const commonFields = { id: Id, question: Text };

export const Question = z.discriminatedUnion("type", [
  z.strictObject({ ...commonFields, type: z.literal("single"), options: OneCorrect }),
  z.strictObject({ ...commonFields, type: z.literal("prediction"), options: OneCorrect }),
  z.strictObject({
    ...commonFields,
    type: z.literal("multiple"),
    options: Options.refine((options) => options.some(({ correct }) => correct), "no option has `correct: true`"),
  }),
  z.strictObject({
    ...commonFields,
    type: z.literal("number"),
    answer: z.number(),
    tolerance: z.number().min(0),
    unit: z.string().default(""),
    why: Text,
  }),
]);
export type Question = z.infer<typeof Question>;
export type ChoiceQuestion = Exclude<Question, { type: "number" }>;
export type NumberQuestion = Extract<Question, { type: "number" }>;

/** A question without its answer or explanations. */
export type QuestionWithoutAnswer = Pick<Question, "id" | "question"> &
  (Pick<NumberQuestion, "type" | "unit"> | { type: ChoiceQuestion["type"]; options: { id: string; text: string }[] });

/** Options are named by id, so that reordering or rewording them keeps stored answers right. */
export const Answer = z.union([
  z.object({ chosen: z.array(z.string().max(100)).max(50) }),
  z.object({ value: z.number() }),
  z.object({ skipped: z.literal(true) }),
]);
export type Answer = z.infer<typeof Answer>;

/** A question in a response: its texts are HTML, and it was checked when its lesson was read. */
export const RenderedQuestion = z.looseObject({
  id: z.string(),
  type: z.string(),
  question: z.string(),
}) as unknown as z.ZodType<Question, Question>;
