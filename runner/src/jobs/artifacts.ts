import { chmod, mkdir, mkdtemp, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Artifacts, Files } from "../languages/language";
import { digest } from "../toolchains/pinned";

const PARTIAL = "partial-";
const ABANDONED_MS = 10 * 60_000;
const BLOCK_BYTES = 4096;

/** The build cache: a folder an entry, shared by every process of this user, dropping the least recently used. */
export class ArtifactCache implements Artifacts {
  private readonly sizes = new Map<string, number>();

  constructor(
    private readonly folder: string,
    private readonly limitBytes: number,
  ) {}

  private pathOf(key: unknown): string {
    return join(this.folder, digest(key).slice(0, 32));
  }

  find(key: unknown): Promise<string | undefined> {
    const path = this.pathOf(key);
    const now = new Date();
    return utimes(path, now, now).then(
      () => path,
      () => undefined,
    );
  }

  async obtain(key: unknown, make: () => Promise<Files>): Promise<string> {
    return (await this.find(key)) ?? this.store(key, await make());
  }

  private async store(key: unknown, files: Files): Promise<string> {
    const path = this.pathOf(key);
    await mkdir(this.folder, { recursive: true });
    const partial = await mkdtemp(join(this.folder, PARTIAL));
    try {
      for (const [name, content] of files) await writeFile(join(partial, name), content, { mode: 0o755 });
      await chmod(partial, 0o755);
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { recursive: true, force: true });
      // Another job may have stored the same thing first.
      if (!(await this.find(key))) throw error;
    }
    await this.trim(path);
    return path;
  }

  private async sizeOf(path: string): Promise<number> {
    const known = this.sizes.get(path);
    if (known !== undefined) return known;
    const files = await Promise.all((await readdir(path)).map((name) => stat(join(path, name))));
    const size = files.reduce((sum, file) => sum + file.size + BLOCK_BYTES, BLOCK_BYTES);
    this.sizes.set(path, size);
    return size;
  }

  private async trim(spared: string): Promise<void> {
    const found = await Promise.allSettled(
      (await readdir(this.folder)).map(async (name) => {
        const path = join(this.folder, name);
        const partial = name.startsWith(PARTIAL);
        return { path, partial, usedAt: (await stat(path)).mtimeMs, size: partial ? 0 : await this.sizeOf(path) };
      }),
    );
    // An entry that cannot be read is one that another process has just dropped.
    const entries = found.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
    const present = new Set(entries.map(({ path }) => path));
    for (const path of this.sizes.keys()) if (!present.has(path)) this.sizes.delete(path);
    let total = entries.reduce((sum, { size }) => sum + size, 0);
    for (const { path, partial, usedAt, size } of entries.sort((a, b) => a.usedAt - b.usedAt)) {
      if (partial ? Date.now() - usedAt < ABANDONED_MS : total <= this.limitBytes || path === spared) continue;
      await rm(path, { recursive: true, force: true });
      this.sizes.delete(path);
      total -= size;
    }
  }
}
