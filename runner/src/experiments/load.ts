import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { type Edition, ExperimentFileFormat, type ExperimentSpec } from "../protocol/experiments";
import { messageOf } from "../protocol/failure";
import type { SourceFile } from "../protocol/jobs";
import { labelsOfBuilds } from "../protocol/labels";
import { LANGUAGE_IDS, type LanguageId } from "../protocol/languages";
import { librariesUsed } from "../protocol/libraries";
import type { Needs } from "../protocol/needs";
import { decodeText } from "../protocol/text";
import { DEFAULT_TOOLCHAINS, type Toolchain, toolchainFor } from "../toolchains/pinned";
import { type Authored, type Path, readYaml } from "./authoring";

const SPEC_FILE = "experiment.yaml";

export interface LoadedEdition extends Omit<Edition, "files" | "toolchain" | "others"> {
  language: LanguageId;
  files: (Omit<Edition["files"][number], "in"> & SourceFile)[];
  /** Further builds, which take turns with the first. */
  others: { toolchain: Toolchain; flags: string }[];
  /** What it is checked and recorded with: its own choice first, then, unless it has `others`, the defaults. */
  toolchains: [Toolchain, ...Toolchain[]];
}

export interface Experiment extends Omit<ExperimentSpec, LanguageId | "format"> {
  name: string;
  folder: string;
  needs: Needs;
  editions: LoadedEdition[];
}

export function experimentNames(examples: string): string[] {
  return readdirSync(examples)
    .filter((name) => existsSync(join(examples, name, SPEC_FILE)))
    .sort();
}

/** A path as the author would type it. */
export function shownPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith("..") ? path : short;
}

/** What one run of an edition builds: the given toolchain first, then the others. */
export function buildsOf(
  { flags, others }: Pick<LoadedEdition, "flags" | "others">,
  toolchain: Toolchain,
): { toolchain: string; flags: string }[] {
  return [{ toolchain, flags }, ...others].map((build) => ({ toolchain: build.toolchain.id, flags: build.flags }));
}

function loadEdition(folder: string, spec: Authored<ExperimentSpec>, language: LanguageId): LoadedEdition[] {
  const edition = spec.value[language];
  if (!edition) return [];
  const toolchainAt = (path: Path, id: string | undefined): Toolchain => {
    try {
      return toolchainFor(language, id);
    } catch (error) {
      throw spec.errorAt([language, ...path], messageOf(error));
    }
  };
  const files = edition.files.map(({ in: place = "", ...file }, index) => {
    const path = join(folder, place, file.name);
    if (!existsSync(path)) throw spec.errorAt([language, "files", index], `there is no file ${join(place, file.name)}`);
    return { ...file, content: decodeText(readFileSync(path)) };
  });
  if (!files.some(({ shown }) => shown)) throw spec.errorAt([language, "files"], "no file is shown");

  const own = toolchainAt(["toolchain"], edition.toolchain);
  const named = edition.claims.flatMap((claim, index) => {
    if (spec.value.kind === "assembly" && !claim.assembly) {
      throw spec.errorAt(
        [language, "claims", index],
        "an assembly experiment is not run, so it has no results or times",
      );
    }
    return claim.toolchains?.map((id) => toolchainAt(["claims", index, "toolchains"], id)) ?? [];
  });
  const { flags, baseline, simulate, profile, tail, opens, diff, claims, notes, published } = edition;
  const others = edition.others.map((build, index) => ({
    toolchain: toolchainAt(["others", index], build.toolchain ?? own.id),
    flags: build.flags,
  }));
  const labels = labelsOfBuilds(buildsOf({ flags, others }, own)).slice(1);
  const astray = claims.findIndex(({ assembly }) => assembly?.build !== undefined && !labels.includes(assembly.build));
  if (astray >= 0) {
    const known = labels.length > 0 ? `The others are: ${labels.join(", ")}` : "There are no `others`";
    throw spec.errorAt([language, "claims", astray], `there is no such build. ${known}`);
  }
  const further = new Set([...DEFAULT_TOOLCHAINS.filter((each) => each.language === language), ...named]);
  further.delete(own);
  const toolchains: LoadedEdition["toolchains"] = others.length > 0 ? [own] : [own, ...further];
  if (simulate && (language !== "cpp" || spec.value.kind !== "benchmark")) {
    throw spec.errorAt([language, "simulate"], "only C++ benchmarks can be simulated");
  }
  const stray = claims.findIndex((claim) => (claim.sanitizer && language !== "cpp") || (claim.profile && !profile));
  if (stray >= 0) {
    const rule = claims[stray]?.profile ? "a claim about a profile needs `profile: true`" : "only C++ has sanitizers";
    throw spec.errorAt([language, "claims", stray], rule);
  }
  if (profile && (language !== "cpp" || spec.value.kind === "assembly")) {
    throw spec.errorAt([language, "profile"], "only C++ benchmarks and programs can be profiled");
  }
  if (tail && spec.value.kind !== "benchmark") {
    throw spec.errorAt([language, "tail"], "`tail` is for benchmarks. A program reports its own latencies");
  }
  const tailClaim = claims.findIndex((claim) => claim.tail);
  if (tailClaim >= 0 && spec.value.kind === "benchmark" && !tail) {
    throw spec.errorAt([language, "claims", tailClaim], "a claim about a benchmark's tail needs `tail: true`");
  }
  return [
    {
      language,
      files,
      flags,
      others,
      baseline,
      simulate,
      profile,
      tail,
      opens,
      diff,
      claims,
      notes,
      published,
      toolchains,
    },
  ];
}

export function loadExperiment(folder: string): Experiment {
  const path = join(folder, SPEC_FILE);
  const spec = readYaml(ExperimentFileFormat, decodeText(readFileSync(path)), shownPath(path));
  const { title, kind, axes, needs } = spec.value;
  const editions = LANGUAGE_IDS.flatMap((language) => loadEdition(folder, spec, language));
  const libraries = librariesUsed(editions.flatMap(({ files }) => files));
  return { name: basename(folder), folder, title, kind, axes, needs: { ...needs, libraries }, editions };
}
