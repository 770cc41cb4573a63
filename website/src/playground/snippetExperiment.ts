// Turns a snippet into the experiment that a workbench shows.
import type { EditionData, ExperimentData } from "../snippet/experimentData";
import { isKnownToolchain } from "../snippet/inputs";
import type { PlaygroundData, Snippet } from "../snippet/snippet";

/** What the edits and runs of the playground's entry with that id are stored under. */
export function experimentKey(id: string): string {
  return `playground/${id}`;
}

export function experimentOf(id: string, snippet: Snippet, data: PlaygroundData): ExperimentData {
  const { title, axes, language, files, toolchain, ...settings } = snippet;
  const toolchains = data.toolchains[language];
  const defaultToolchain = toolchains[0]?.id ?? "";
  const edition: EditionData = {
    ...settings,
    language,
    files: files.map((file) => ({ ...file, shown: true, editable: true, html: "" })),
    toolchain: isKnownToolchain(toolchain, toolchains) ? toolchain : defaultToolchain,
    toolchains,
    claims: [],
    notes: [],
    recordings: {},
  };
  return { key: experimentKey(id), title, kind: "playground", axes, language, editions: [edition] };
}
