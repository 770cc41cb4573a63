// Makes a snippet of files that the learner picked from their disk.
import type { SourceFile } from "@runner/protocol/jobs";
import { knownExtensions, languageOfFile } from "@runner/protocol/languages";
import { MOST_FILES } from "@runner/protocol/limits";
import { readText } from "../editor/readText";
import { MAX_TITLE_LENGTH } from "../sharing/linkSchema";
import { type PlaygroundData, type Snippet, snippetOf } from "../snippet/snippet";

/** What the protocol's `FileName` refuses: a first character that is not a letter or digit, and most punctuation. */
const REFUSED_IN_NAME = /^\W|[^\w.+-]/g;
const MAX_NAME_LENGTH = 100;

async function readSourceFile(file: File): Promise<SourceFile> {
  // A long name keeps its end, which has the extension.
  const name = file.name.replace(REFUSED_IN_NAME, "_").slice(-MAX_NAME_LENGTH);
  return { name, content: await readText(file) };
}

/** Throws an error that says why, if the files do not make a snippet. */
export async function openFiles(picked: File[], toolchains: PlaygroundData["toolchains"]): Promise<Snippet> {
  const main = picked.find(({ name }) => languageOfFile(name));
  const language = main && languageOfFile(main.name);
  if (!main || !language) throw new Error(`Choose a ${knownExtensions()} file, with any headers that it needs.`);
  if (picked.length > MOST_FILES) throw new Error(`A snippet may have ${MOST_FILES} files.`);
  const mainFirst = [main, ...picked.filter((file) => file !== main)];
  const files = await Promise.all(mainFirst.map(readSourceFile));
  return snippetOf(main.name.slice(0, MAX_TITLE_LENGTH), language, files, toolchains);
}
