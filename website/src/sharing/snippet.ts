import type { Axes } from "@runner/protocol/experiments";
import type { LanguageId } from "@runner/protocol/languages";
import type { EmbeddedEdition } from "../experiment/embed";
import type { Inputs } from "../experiment/useDraft";
import type { ListingView } from "../listing/view";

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
export interface Shelf {
  templates: Snippet[];
  lessons: Snippet[];
  toolchains: Record<LanguageId, EmbeddedEdition["toolchains"]>;
}

export function snippetOf(
  title: string,
  language: LanguageId,
  files: Snippet["files"],
  toolchains: Shelf["toolchains"],
): Snippet {
  const toolchain = toolchains[language][0]?.id ?? "";
  return { title, language, files, toolchain, flags: "", others: [], diff: [], axes: { logX: false }, view: {} };
}
