import type { Axes } from "@runner/protocol/experiments";
import type { LanguageId } from "@runner/protocol/languages";
import type { EditionData } from "./experimentData";
import type { Inputs } from "./useDraft";
import type { ListingView } from "./listingView";

/** All that a link carries, and that the playground opens. */
export interface Snippet extends Inputs {
  title: string;
  language: LanguageId;
  baseline?: string | undefined;
  diff: string[];
  axes: Axes;
  /** Never machine code, since asking for that runs the benchmarks. */
  view: Omit<ListingView, "machineCode">;
}

/** What the site's build gives the playground. */
export interface PlaygroundData {
  templates: Snippet[];
  lessons: Snippet[];
  toolchains: Record<LanguageId, EditionData["toolchains"]>;
}

export function snippetOf(
  title: string,
  language: LanguageId,
  files: Snippet["files"],
  toolchains: PlaygroundData["toolchains"],
): Snippet {
  const toolchain = toolchains[language][0]?.id ?? "";
  return { title, language, files, toolchain, flags: "", others: [], diff: [], axes: { logX: false }, view: {} };
}
