// Items are the values that follow a student between browsers. This is what each kind may hold, and how they are synced.
import * as z from "zod";
import { Feedback, Marked, Rating } from "./learning";

/** The deepest that the page stores is a list of snippets, each with a list of files: 4. */
export const DEEPEST_ITEM = 8;

const Build = z.looseObject({ toolchain: z.string(), flags: z.string() });
const Draft = Build.partial().extend({ files: z.record(z.string(), z.string()), others: z.array(Build).optional() });
const Snippet = Build.extend({
  title: z.string(),
  language: z.string(),
  files: z.array(z.looseObject({ name: z.string(), content: z.string() })),
});
const DRAFT_RULE = "a draft is an object whose `files` gives the text of each file by its name";

/** An item's name starts with its kind. `rule` is the message for a value that does not fit the schema. */
const KINDS: { prefix: string; schema: z.ZodType; rule: string }[] = [
  { prefix: "draft:", schema: Draft, rule: DRAFT_RULE },
  { prefix: "reset:", schema: Draft, rule: DRAFT_RULE },
  { prefix: "hints:", schema: z.int().min(0), rule: "hints are a count" },
  { prefix: "rating:", schema: Rating, rule: "a rating is a whole number from 1 to 10" },
  { prefix: "feedback:", schema: Feedback, rule: "feedback has a depth and a clarity from 1 to 10, and a comment" },
  {
    prefix: "playground:",
    schema: z.union([Snippet, z.array(Snippet)]),
    rule: "a snippet has a title, a language, files, a toolchain and flags",
  },
];

/** It looks no further down than `levels`, however deep the value goes. */
function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

function problemWith(name: string, value: unknown): string | undefined {
  if (value === null) return undefined;
  if (isDeeperThan(value, DEEPEST_ITEM)) return `an item may be nested ${DEEPEST_ITEM} deep`;
  const kind = KINDS.find(({ prefix }) => name.startsWith(prefix));
  if (!kind) return `an item's name starts with one of ${KINDS.map(({ prefix }) => prefix).join(" ")}`;
  return kind.schema.safeParse(value).success ? undefined : kind.rule;
}

export const Item = z
  .object({
    name: z.string().min(1).max(300),
    value: z
      .unknown()
      .describe(`Null to remove it. Its shape depends on the name, and is at most ${DEEPEST_ITEM} deep.`),
  })
  .superRefine(({ name, value }, context) => {
    const message = problemWith(name, value);
    if (message) context.addIssue({ code: "custom", message });
  });
export type Item = z.infer<typeof Item>;

export const SyncRequest = z.object({
  browser: z.string().max(64).describe("Random, and the same each time."),
  since: z.int().describe("The last answer's `revision`, or 0."),
  items: z.array(Item).max(200),
});
export type SyncRequest = z.infer<typeof SyncRequest>;

export const Synced = z.object({
  revision: z.int(),
  epoch: z.int().describe("It changes when the server is restored from a backup. Then use me/recovery."),
  graded: z.string().describe("It changes with your answers and submissions. Then use me/receipts."),
  items: z.array(z.object({ name: z.string(), value: z.unknown() })),
  written: z.record(z.string(), z.int()).describe("When the server first stored each of those items' values."),
  answers: z.array(Marked).describe("The latest to each question."),
});
export type Synced = z.infer<typeof Synced>;
