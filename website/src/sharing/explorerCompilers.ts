// Chooses the compiler of Compiler Explorer that is nearest to each of a snippet's builds.
import { type ExplorerCompilers, OUR_PREFIX } from "@runner/protocol/explorer";
import { EXPLORER_PREFIX } from "@runner/protocol/languages";
import type { EditionData } from "../snippet/experimentData";
import { isExplorerToolchain } from "../snippet/useDraft";
import type { Snippet } from "../snippet/snippet";

/** The public site answers an id that it lacks with the first compiler of its list, whatever that is. */
const NEWEST_PUBLIC_CLANG = 22;

export interface ChosenCompiler {
  id: string;
  flags: string;
  /** Whether it is one of Hotpath's, which has everything that the snippet has here. */
  ours: boolean;
}

function publicId(id: string, version: string): string {
  const [major = "", minor = ""] = version.split(".");
  if (id.startsWith("gcc")) return `g${major}${minor}`;
  if (!id.startsWith("clang")) return major === "21" ? "java2102" : `java${major}01`;
  // Since clang 18, the first release of each version is numbered x.1.0.
  return minor === "0" ? `clang${major}01` : `clang${Math.min(Number(major), NEWEST_PUBLIC_CLANG)}10`;
}

function nearestOf(theirs: ExplorerCompilers["compilers"], id: string, version: string): string | undefined {
  const family = theirs.filter(({ name }) => name.includes("clang") === id.startsWith("clang"));
  const nearest =
    theirs.find((each) => each.id === EXPLORER_PREFIX + OUR_PREFIX + id) ??
    family.find((each) => parseInt(each.version) === parseInt(version)) ??
    family.at(-1) ??
    theirs.at(-1);
  return nearest?.id.slice(EXPLORER_PREFIX.length);
}

/** `instance` is what a self-hosted one has. Without it, they are the public site's. */
export function chooseCompilers(
  snippet: Snippet,
  toolchains: EditionData["toolchains"],
  instance: ExplorerCompilers | undefined,
): ChosenCompiler[] {
  const theirs = instance?.compilers.filter(({ language }) => language === snippet.language) ?? [];
  return [snippet, ...snippet.others].map(({ toolchain, flags }) => {
    const { version = "", flags: defaults = "" } = toolchains.find(({ id }) => id === toolchain) ?? toolchains[0] ?? {};
    const id = isExplorerToolchain(toolchain)
      ? toolchain.slice(EXPLORER_PREFIX.length)
      : (nearestOf(theirs, toolchain, version) ?? publicId(toolchain, version));
    return { id, flags: `${defaults} ${flags}`.trim(), ours: id.startsWith(OUR_PREFIX) };
  });
}
