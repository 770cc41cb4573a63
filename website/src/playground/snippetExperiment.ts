// Turns a snippet into what a workbench shows.
import type { ExperimentData, EditionData } from "../snippet/experimentData";
import { isOffered } from "../snippet/useDraft";
import type { PlaygroundData, Snippet } from "../snippet/snippet";

const fingerprints = new WeakMap<Snippet, string>();

/** FNV-1a. Stored edits and runs are found by it, so it must never change. */
export function fingerprintOf(snippet: Snippet): string {
  const known = fingerprints.get(snippet);
  if (known) return known;
  const { title, files, toolchain, flags, others, view } = snippet;
  let hash = 0xcbf29ce484222325n;
  const essence = [title, files.map(({ name, content }) => [name, content]), toolchain, flags, others, view];
  for (const byte of new TextEncoder().encode(JSON.stringify(essence)))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  fingerprints.set(snippet, hash.toString(36));
  return hash.toString(36);
}

/** What the edits and runs of one copy of a snippet are stored under. */
export const keyOf = (id: string): string => `playground/${id}`;

export function embedOf(id: string, snippet: Snippet, data: PlaygroundData): ExperimentData {
  const { title, axes, language, files, ...settings } = snippet;
  const toolchains = data.toolchains[language];
  const edition: EditionData = {
    ...settings,
    language,
    toolchains,
    claims: [],
    notes: [],
    recordings: {},
    toolchain: isOffered(snippet.toolchain, { toolchains }) ? snippet.toolchain : (toolchains[0]?.id ?? ""),
    files: files.map((file) => ({ ...file, shown: true, editable: true, html: "" })),
  };
  return { key: keyOf(id), title, kind: "playground", axes, language, editions: [edition] };
}
