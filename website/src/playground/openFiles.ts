import { languageOfFile } from "@runner/protocol/languages";
import { MOST_FILES } from "@runner/protocol/limits";
import { readText } from "../editor/readText";
import { type PlaygroundData, type Snippet, snippetOf } from "../snippet/snippet";

/** Throws an error that says why, if the files are no snippet. */
export async function openFiles(chosen: File[], toolchains: PlaygroundData["toolchains"]): Promise<Snippet> {
  const main = chosen.find(({ name }) => languageOfFile(name));
  const language = main && languageOfFile(main.name);
  if (!main || !language) throw new Error("Choose a .cpp or .java file, with any headers that it needs.");
  if (chosen.length > MOST_FILES) throw new Error(`A snippet may have ${MOST_FILES} files.`);
  const files = await Promise.all(
    [main, ...chosen.filter((file) => file !== main)].map(async (file) => ({
      name: file.name.replace(/^\W|[^\w.+-]/g, "_").slice(-100),
      content: await readText(file),
    })),
  );
  return snippetOf(main.name.slice(0, 200), language, files, toolchains);
}
