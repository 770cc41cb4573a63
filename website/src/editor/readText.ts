import { isData } from "@runner/protocol/languages";
import { DEFAULT_LIMITS, formatBytes } from "@runner/protocol/limits";

/** What is in a picked file that is to be called `name`. Throws an error that says why, if it cannot be used. */
export async function readText(file: File, name = file.name): Promise<string> {
  const [most, what] = isData(name) ? [DEFAULT_LIMITS.dataBytes, "data"] : [DEFAULT_LIMITS.sourceBytes, "source"];
  const tooLarge = new Error(`${file.name} is over the limit of ${formatBytes(most)} of ${what}.`);
  // As UTF-16 a file is up to twice the size of its text.
  if (file.size > 2 * most + 2) throw tooLarge;
  const { decodeText } = await import("@runner/protocol/text").catch(() => {
    throw new Error(`${file.name} could not be opened. Check your connection, and try again.`);
  });
  const content = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (content.includes("\0"))
    throw new Error(`${file.name} is not a text file.${isData(name) ? " Save it as CSV." : ""}`);
  if (content.length > most) throw tooLarge;
  return content;
}
