import { languages } from "../languages";
import type { Build, Language } from "../languages/language";
import { withPlainSpaces } from "../languages/pasted";
import type { GradingRules } from "../protocol/challenges";
import { Failure } from "../protocol/failure";
import type { JobRequest, ListingOptions, SourceFile } from "../protocol/jobs";
import { labelsOf } from "../protocol/labels";
import { isData, type LanguageId, languageOfFile, LANGUAGES } from "../protocol/languages";
import { LIBRARIES, librariesUsed, LIBRARY_IDS } from "../protocol/libraries";
import { formatBytes, type Limits } from "../protocol/limits";
import type { Needs } from "../protocol/needs";
import { cleanText } from "../protocol/text";
import { digest, toolchainFor } from "../toolchains/pinned";

/** A request that has been checked and completed. */
export interface Task {
  kind: JobRequest["kind"];
  language: Language;
  builds: Build[];
  baseline: string | undefined;
  timed: boolean;
  simulate: boolean;
  profile: boolean;
  tail: boolean;
  listing: ListingOptions;
  gradingRules: GradingRules | undefined;
  /** What a worker must have, besides the toolchains. */
  needs: Needs;
  /** What it was made from, which is what a worker elsewhere is sent. */
  request: Request;
}

/** Only our own code makes a contest. No route takes one. */
export type Request = JobRequest & { gradingRules?: GradingRules };

function reject(message: string): never {
  throw new Failure("rejected", message);
}

export function sourceTooLarge(limits: Limits): Failure {
  const message = `The source is over the limit of ${formatBytes(limits.sourceBytes)}. Generate large data in code.`;
  return new Failure("rejected", message);
}

export function dataTooLarge(limits: Limits): Failure {
  const advice = "Keep only the rows and columns that are needed.";
  return new Failure("rejected", `The data is over the limit of ${formatBytes(limits.dataBytes)}. ${advice}`);
}

export function admitFlags(id: LanguageId, given = ""): string[] {
  const flags = given.split(/\s+/).filter(Boolean);
  for (const flag of flags) {
    const advice = languages[id].refuseFlag(flag);
    if (advice) reject(`The flag ${flag} is not allowed. ${advice}`);
  }
  return flags;
}

export function admitFiles(given: SourceFile[], id: LanguageId, limits: Limits): Build["files"] {
  const bytesOf = (data: boolean): number =>
    given.filter(({ name }) => isData(name) === data).reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
  if (bytesOf(false) > limits.sourceBytes) throw sourceTooLarge(limits);
  if (bytesOf(true) > limits.dataBytes) throw dataTooLarge(limits);
  if (isData(given[0]?.name ?? "")) reject("The first file is the code, and cannot be data.");
  const files = given.map(({ name, content }) => ({
    name,
    content: isData(name) ? cleanText(content) : withPlainSpaces(cleanText(content)),
  }));
  const [snippet = reject("A job needs a file."), ...companions] = files;
  if (new Set(files.map(({ name }) => name)).size < files.length) reject("Two files have the same name.");
  const stray = companions.find(({ name }) => !languages[id].companionFile.test(name));
  if (stray) {
    const advice = "Further files are C++ sources, headers and .csv data, or Java classes.";
    reject(`${stray.name} cannot join a ${LANGUAGES[id].title} snippet. ${advice}`);
  }
  return [snippet, ...companions];
}

function admitTools({ kind, builds, simulate, profile, sanitize, tail }: JobRequest, id: LanguageId): void {
  if (tail && kind !== "bench")
    reject("Only benchmarks can have each operation timed. A program records its own Latency.");
  if (simulate && (id !== "cpp" || kind !== "bench")) reject("Only C++ benchmarks can be simulated.");
  const runsCpp = id === "cpp" && kind !== "asm";
  if (profile && !runsCpp) reject("Only C++ benchmarks and programs can be profiled.");
  if (sanitize && !runsCpp) reject("Only C++ benchmarks and programs can be run under a sanitizer.");
  if (sanitize && (builds.length > 1 || simulate || profile || tail)) {
    reject("A sanitizer checks one build, and does not measure, simulate or profile it.");
  }
}

const FEATURES_OF_FLAGS: [RegExp, string][] = [
  [/^-m(avx2|arch=(x86-64-v3|haswell|skylake|znver[1-3]))$/, "avx2"],
  [/^-m(avx512\w+|arch=(x86-64-v4|skylake-avx512|icelake-\w+|sapphirerapids|znver[45]))$/, "avx512f"],
];

function needsOf({ kind, needs, gradingRules }: Request, builds: Build[]): Needs {
  const libraries = [...new Set(builds.flatMap((build) => build.libraries))];
  if (kind === "asm") return { cores: 1, features: [], libraries };
  const { cores = 1, features = [] } = gradingRules ?? needs ?? {};
  const flags = builds.flatMap((build) => build.flags);
  const implied = FEATURES_OF_FLAGS.filter(([pattern]) => flags.some((flag) => pattern.test(flag))).map(
    ([, name]) => name,
  );
  return { cores, features: [...new Set([...features, ...implied])], libraries };
}

/** Checks everything that can be checked without running anything. */
export function admit(request: Request, limits: Limits): Task {
  const { kind, baseline, sanitize, simulate = false, profile = false, tail = false, once = false } = request;
  const { syntax = "intel", remarks = false, machineCode = false } = request;
  const first = request.files[0]?.name ?? reject("A job needs a file.");
  const id = request.language ?? languageOfFile(first);
  if (!id) reject(`The language of ${first} is not known. Name it .cpp or .java.`);
  const language = languages[id];
  const files = admitFiles(request.files, id, limits);
  const optional = LIBRARY_IDS.filter((name) => LIBRARIES[name].language === id);
  const known: string[] = [language.library, ...optional];
  const library = request.libraries.find((name) => !known.includes(name));
  if (library !== undefined)
    reject(`There is no library "${library}". ${LANGUAGES[id].title} has: ${known.join(", ")}.`);
  admitTools(request, id);

  const builds = request.builds.map((build) => {
    const flags = admitFlags(id, build.flags);
    const own = build.files ? admitFiles(build.files, id, limits) : files;
    return { files: own, toolchain: toolchainFor(id, build.toolchain), flags, label: build.label };
  });
  const labels = labelsOf(
    builds.map((build) => ({
      ...build,
      toolchain: build.toolchain.id,
      flags: build.flags.join(" "),
      version: digest(build.files),
    })),
  );
  const timed = kind !== "verify" && !once && !sanitize;
  const complete = builds.map((build, at): Build => ({
    ...build,
    flags: [...build.toolchain.defaultFlags, ...build.flags],
    libraries: optional.filter((name) =>
      [...request.libraries, ...librariesUsed(build.files, build.flags)].includes(name),
    ),
    sanitizer: sanitize,
    timed,
    label: labels[at] as string,
  }));
  return {
    kind,
    language,
    builds: complete,
    baseline,
    timed,
    simulate,
    profile,
    tail: tail && timed,
    listing: { syntax, library: request.library ?? false, remarks, machineCode },
    gradingRules: request.gradingRules,
    needs: needsOf(request, complete),
    request,
  };
}
