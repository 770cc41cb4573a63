// Puts a Brotli and a gzip copy beside each text file of the built site, for the server to send as they are.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

const TEXT_FILE = /\.(html|css|js|json|svg)$/;
/** What every page loads, such as main.1a2b3c.js. */
const SHARED_FILE = /\b(main|styles)\.\w+\.\w+$/;
/** Brotli's best quality takes a second for each megabyte, so it is kept for the shared files. */
const BEST_QUALITY = 11;
const QUICK_QUALITY = 6;
const FILES_AT_ONCE = 3;

/** Without HTTPS, a browser asks only for gzip. */
async function compressFile(folder: string, name: string): Promise<void> {
  const path = join(folder, name);
  const bytes = await readFile(path);
  const params = { [constants.BROTLI_PARAM_QUALITY]: SHARED_FILE.test(name) ? BEST_QUALITY : QUICK_QUALITY };
  await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
  await writeFile(`${path}.gz`, await promisify(gzip)(bytes));
}

export async function precompress(folder: string): Promise<void> {
  const names = await readdir(folder, { recursive: true });
  // The loops share one iterator, so each takes the next file that no other has taken.
  const remaining = names.filter((name) => TEXT_FILE.test(name)).values();
  const compressRemaining = async (): Promise<void> => {
    for (const name of remaining) await compressFile(folder, name);
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, compressRemaining));
}
