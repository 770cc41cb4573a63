import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

const TEXT = /\.(html|css|js|json|svg)$/;
/** The best quality takes a second for each megabyte, so it is kept for what every page loads. */
const SHARED = /\b(main|styles)\.\w+\.\w+$/;

/** Puts a Brotli and a gzip copy beside each text file. Without HTTPS, a browser asks only for gzip. */
export async function precompress(folder: string): Promise<void> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => TEXT.test(name));
  const lane = async (): Promise<void> => {
    for (let name; (name = names.pop());) {
      const path = join(folder, name);
      const bytes = await readFile(path);
      const params = { [constants.BROTLI_PARAM_QUALITY]: SHARED.test(name) ? 11 : 6 };
      await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
      await writeFile(`${path}.gz`, await promisify(gzip)(bytes));
    }
  };
  await Promise.all([lane(), lane(), lane()]);
}
