import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { dataTooLarge, sourceTooLarge } from "../jobs/admission";
import { toJobRequest } from "../jobs/requestBodies";
import { FileName, type JobRequest, type ListingOptions, type SourceFile } from "../protocol/jobs";
import { isData, languageOfFile, LANGUAGES } from "../protocol/languages";
import { type Limits, MOST_BUILDS, MOST_FILES } from "../protocol/limits";
import type { SanitizerId } from "../protocol/sanitizers";
import { decodeText } from "../protocol/text";
import { UsageError } from "./terminal";

export interface RequestOptions extends ListingOptions {
  toolchain?: string[];
  flags?: string[];
  against?: string;
  baseline?: string;
  simulate?: boolean;
  profile?: boolean;
  tail?: boolean | undefined;
  sanitize?: SanitizerId;
}

/** `pipe` allows one such as the shell's `<(git show ...)`, whose size is not known until it has been read. */
export async function readSource(path: string, name: string, limits: Limits, pipe = false): Promise<SourceFile> {
  const about = await stat(path).catch(() => undefined);
  if (!about?.isFile() && !(pipe && about?.isFIFO())) throw new UsageError(`There is no file ${path}.`);
  // As UTF-16 a file is up to twice the size of its text.
  const [most, tooLarge] = isData(name) ? [limits.dataBytes, dataTooLarge] : [limits.sourceBytes, sourceTooLarge];
  if (about.size > 2 * most + 2) throw tooLarge(limits);
  return { name, content: decodeText(await readFile(path)) };
}

/** What the job calls each of the files. */
export function namesOf([first = "", ...further]: string[]): string[] {
  const language = languageOfFile(basename(first));
  if (!language) throw new UsageError(`The language of ${first} is not known. Name it .cpp or .java.`);
  if (further.length === 0) return [LANGUAGES[language].snippetFile];
  if (further.length >= MOST_FILES) throw new UsageError(`A job may have ${MOST_FILES} files.`);
  return [first, ...further].map((path) => {
    const name = FileName.safeParse(basename(path));
    if (!name.success) throw new UsageError(`The name of ${path} ${name.error.issues[0]?.message}.`);
    return name.data;
  });
}

/** The job that a command line asks for: every toolchain with every set of flags, or the old file and the new. */
export async function requestOf(
  kind: JobRequest["kind"],
  paths: string[],
  options: RequestOptions,
  limits: Limits,
): Promise<JobRequest> {
  const { toolchain: toolchains = [undefined], flags: flagSets = [undefined], against, baseline, simulate } = options;
  const matrix = toolchains.flatMap((toolchain) => flagSets.map((flags) => ({ toolchain, flags })));
  if (matrix.length > MOST_BUILDS)
    throw new UsageError(`That is ${matrix.length} builds, and a job may have ${MOST_BUILDS}.`);
  if (matrix.length > 1 && (kind === "asm" || against !== undefined)) {
    throw new UsageError(`${kind === "asm" ? "asm" : "--against"} takes one --toolchain and one --flags.`);
  }
  const names = namesOf(paths);
  const files = await Promise.all(paths.map((path, at) => readSource(path, names[at] as string, limits)));
  const { profile, tail, sanitize, syntax, library, remarks, machineCode } = options;
  const request = {
    kind,
    files,
    libraries: [],
    baseline,
    simulate,
    profile,
    tail,
    sanitize,
    syntax,
    library,
    remarks,
    machineCode,
  };
  if (against === undefined) return toJobRequest({ ...request, builds: matrix });
  const old = [await readSource(against, names[0] as string, limits, true), ...files.slice(1)];
  return toJobRequest({
    ...request,
    builds: [
      { ...matrix[0], files: old, label: "before" },
      { ...matrix[0], label: "after" },
    ],
  });
}
