/** Text reads the same whichever editor saved it. */
export function cleanText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** UTF-8, or UTF-16 as Windows saves it, or failing those Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return cleanText(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    // Unless it streams, Node 20 reads this as Latin-1, which has no Š and no curly quotes.
    return cleanText(new TextDecoder("windows-1252").decode(bytes, { stream: true }));
  }
}
