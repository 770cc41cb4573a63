// The schemas for talking to Compiler Explorer. Those named `Their…` are the parts of its own messages that we read.
import * as z from "zod";
import type { ExplorerCompilers } from "../protocol/explorer";
import { BuildRequest, LanguageField, ListingOptions, SourceFile } from "../protocol/jobs";
import { MOST_FILES } from "../protocol/limits";

export const TheirCompilers = z.array(z.object({ id: z.string(), name: z.string(), semver: z.string().nullish() }));

export const TheirLibraries = z.array(z.object({ id: z.string(), versions: z.array(z.object({ id: z.string() })) }));

/** Where in the source a line of the compiler's output points. */
const Tag = z.object({
  line: z.number().nullish(),
  column: z.number().nullish(),
  severity: z.number().nullish(),
  text: z.string(),
});

export const TheirResult = z.object({
  code: z.number(),
  timedOut: z.boolean().nullish(),
  stderr: z.array(z.object({ text: z.string(), tag: Tag.nullish() })).default([]),
  asm: z
    .array(
      z.object({
        text: z.string(),
        source: z
          .object({ file: z.string().nullish(), line: z.number().nullish(), mainsource: z.boolean().nullish() })
          .nullish(),
      }),
    )
    .default([]),
});
export type TheirResult = z.infer<typeof TheirResult>;

/** What it sends when it uses our compilers as remote ones. */
export const TheirRequest = z.object({
  source: z.string(),
  files: z
    .array(z.object({ filename: SourceFile.shape.name, contents: z.string() }))
    .max(MOST_FILES - 1)
    .default([]),
  options: z
    .object({
      userArguments: z.string().max(2000).default(""),
      filters: z.record(z.string(), z.unknown()).default({}),
    })
    .prefault({}),
});

/** What our page sends to have one of its compilers list some code. */
export const ExplorerRequest = BuildRequest.extend({
  language: LanguageField,
  files: z.array(SourceFile).min(1).max(MOST_FILES),
  syntax: ListingOptions.shape.syntax,
}).meta({ id: "ExplorerRequest" });
export type ExplorerRequest = z.infer<typeof ExplorerRequest>;

export const CompilerList = z
  .object({
    problem: z.string().nullable().describe("Why there are none."),
    compilers: z.array(z.object({ id: z.string(), name: z.string(), language: LanguageField, version: z.string() })),
    libraries: z
      .record(z.string(), z.string())
      .optional()
      .describe("The id of the newest version of each library that it and Hotpath both have."),
  })
  .meta({ id: "ExplorerCompilers" }) satisfies z.ZodType<ExplorerCompilers>;
