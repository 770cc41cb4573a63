import { languageOfFile } from "@runner/protocol/languages";
import { DEFAULT_LIMITS, formatBytes, MOST_FILES } from "@runner/protocol/limits";
import { decodeText } from "@runner/protocol/text";
import { type Shelf, type Snippet, snippetOf } from "../sharing/snippet";

/** Throws an error that says why, if the files are no snippet. */
export async function openFiles(chosen: File[], toolchains: Shelf["toolchains"]): Promise<Snippet> {
  const main = chosen.find(({ name }) => languageOfFile(name));
  const language = main && languageOfFile(main.name);
  if (!main || !language) throw new Error("Choose a .cpp or .java file, with any headers that it needs.");
  if (chosen.length > MOST_FILES) throw new Error(`A snippet may have ${MOST_FILES} files.`);
  const { sourceBytes } = DEFAULT_LIMITS;
  // As UTF-16 a file is up to twice the size of its text.
  if (chosen.reduce((sum, { size }) => sum + size, 0) > 2 * sourceBytes + 2) {
    throw new Error(`That is over the limit of ${formatBytes(sourceBytes)} of source.`);
  }
  const files = await Promise.all(
    [main, ...chosen.filter((file) => file !== main)].map(async (file) => {
      const content = decodeText(new Uint8Array(await file.arrayBuffer()));
      if (content.includes("\0")) throw new Error(`${file.name} is not a text file.`);
      return { name: file.name.replace(/^\W|[^\w.+-]/g, "_").slice(-100), content };
    }),
  );
  return snippetOf(main.name.slice(0, 200), language, files, toolchains);
}
