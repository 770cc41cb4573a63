import type { Embed, EmbeddedEdition } from "../experiment/embed";
import { isOffered } from "../experiment/useDraft";
import type { Shelf, Snippet } from "../sharing/snippet";

/** Edits are stored under this, so that opening one snippet never overwrites the work on another. FNV-1a. */
export function keyOf({ title, files, toolchain, flags, others, view }: Snippet): string {
  let hash = 0xcbf29ce484222325n;
  const essence = [title, files.map(({ name, content }) => [name, content]), toolchain, flags, others, view];
  for (const byte of new TextEncoder().encode(JSON.stringify(essence)))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `playground/${hash.toString(36)}`;
}

export function embedOf(snippet: Snippet, shelf: Shelf): Embed {
  const { title, axes, language, files, ...settings } = snippet;
  const toolchains = shelf.toolchains[language];
  const edition: EmbeddedEdition = {
    ...{ ...settings, language, toolchains, claims: [], notes: [], recordings: {} },
    toolchain: isOffered(snippet.toolchain, { toolchains }) ? snippet.toolchain : (toolchains[0]?.id ?? ""),
    files: files.map((file) => ({ ...file, shown: true, editable: true, html: "" })),
  };
  return { key: keyOf(snippet), title, kind: "playground", axes, language, editions: [edition] };
}
