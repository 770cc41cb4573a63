import "./withoutEval";
import { Axes } from "@runner/protocol/experiments";
import { LanguageField, ListingOptions, SourceFile } from "@runner/protocol/jobs";
import { MOST_BUILDS, MOST_FILES } from "@runner/protocol/limits";
import * as z from "zod";
import { LINK_VERSION, decodeFromUrl } from "./linkEncoding";
import type { Snippet } from "../snippet/snippet";

const MOST_BYTES = 2 * 2 ** 20;
const Build = z.object({ toolchain: z.string().max(200), flags: z.string().max(2000) });
const Choice = z.object({ source: z.string(), name: z.string().optional() });

const Shared = Build.extend({
  title: z.string().max(200),
  language: LanguageField,
  files: z.array(SourceFile).min(1).max(MOST_FILES),
  others: z.array(Build).max(MOST_BUILDS - 1),
  baseline: z.string().optional(),
  diff: z.array(z.string()).max(2),
  axes: z.object(Axes.shape),
  view: ListingOptions.omit({ machineCode: true }).extend({
    left: Choice.optional(),
    right: Choice.nullish(),
    unified: z.boolean().optional(),
    ignoreRegisters: z.boolean().optional(),
  }),
}) satisfies z.ZodType<Snippet>;

export const areSnippets = (value: unknown): value is Snippet[] => z.array(Shared).safeParse(value).success;

const OpenedSnippet = Shared.extend({ openedAt: z.number() });
export const isOpenedSnippet = (value: unknown): value is Snippet & { openedAt: number } =>
  OpenedSnippet.safeParse(value).success;

/** Throws an error that says what is wrong with the link. */
export async function readFragment(fragment: string): Promise<Snippet> {
  // Chat programs take a sentence's full stop or bracket for part of a link.
  const [, version, packed = ""] = /^#?v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > LINK_VERSION)
    throw new Error("This link was made by a later version of Hotpath than this site's.");
  try {
    return Shared.parse(await decodeFromUrl(packed, MOST_BYTES));
  } catch (cause) {
    const problem =
      cause instanceof RangeError ? "holds more than 2 MiB of code" : "is damaged. Check that all of it was copied";
    throw new Error(`This link ${problem}.`, { cause });
  }
}
