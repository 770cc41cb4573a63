import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { type Edition, ExperimentFileFormat, type ExperimentSpec } from "../protocol/experiments";
import { messageOf } from "../protocol/failure";
import type { SourceFile } from "../protocol/jobs";
import { LANGUAGE_IDS, type LanguageId } from "../protocol/languages";
import { decodeText } from "../protocol/text";
import { DEFAULT_TOOLCHAINS, type Toolchain, toolchainFor } from "../toolchains/pinned";
import { type Authored, type Path, readYaml } from "./authoring";

const SPEC_FILE = "experiment.yaml";

export interface LoadedEdition extends Omit<Edition, "files" | "toolchain"> {
  language: LanguageId;
  files: (Edition["files"][number] & SourceFile)[];
  /** What it is checked and recorded with: its own choice first, then the language's defaults. */
  toolchains: [Toolchain, ...Toolchain[]];
}

export interface Experiment extends Omit<ExperimentSpec, LanguageId | "format"> {
  name: string;
  folder: string;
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
  const files = edition.files.map((file, index) => {
    const path = join(folder, file.name);
    if (!existsSync(path)) throw spec.errorAt([language, "files", index], `there is no file ${file.name}`);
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
  const others = new Set([...DEFAULT_TOOLCHAINS.filter((each) => each.language === language), ...named]);
  others.delete(own);
  const { flags, baseline, simulate, diff, claims, notes } = edition;
  if (simulate && (language !== "cpp" || spec.value.kind !== "benchmark")) {
    throw spec.errorAt([language, "simulate"], "only C++ benchmarks can be simulated");
  }
  return [{ language, files, flags, baseline, simulate, diff, claims, notes, toolchains: [own, ...others] }];
}

export function loadExperiment(folder: string): Experiment {
  const path = join(folder, SPEC_FILE);
  const spec = readYaml(ExperimentFileFormat, decodeText(readFileSync(path)), shownPath(path));
  const { title, kind, axes, needs } = spec.value;
  const editions = LANGUAGE_IDS.flatMap((language) => loadEdition(folder, spec, language));
  return { name: basename(folder), folder, title, kind, axes, needs, editions };
}
