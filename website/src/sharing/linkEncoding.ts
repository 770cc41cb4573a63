/** Zlib-compressed UTF-8, in the base64 that is safe in an address. */
export async function encodeForUrl(value: unknown): Promise<string> {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the text is damaged, and a `RangeError` as soon as it has unpacked to more than `mostBytes`. */
export async function decodeFromUrl(text: string, mostBytes: number): Promise<unknown> {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let size = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((size += chunk.length) > mostBytes) throw new RangeError("Too large");
      next.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(counting);
  return new Response(stream).json().catch((error: unknown) => {
    throw size > mostBytes ? new RangeError("Too large") : error;
  });
}

export const LINK_VERSION = 1;

/** What follows the `#` of a link to the playground. A fragment never reaches a server, so a static site will do. */
export async function fragmentOf(snippet: unknown): Promise<string> {
  return `v${LINK_VERSION}.${await encodeForUrl(snippet)}`;
}
