import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile } from "../protocol/jobs";
import { packageRoot } from "../toolchains/locations";

/** The files as a sandbox gets them. */
export function inSandbox(files: readonly SourceFile[], folder = "/src"): Record<string, string> {
  return Object.fromEntries(files.map(({ name, content }) => [`${folder}/${name}`, content]));
}

const harnesses = new Map<string, SourceFile[]>();

export function harnessSources(part: "cpp" | "java" | "program" | "challenge"): SourceFile[] {
  const folder = join(packageRoot(), "runner", "harness", part);
  const read = (name: string): SourceFile => ({ name, content: readFileSync(join(folder, name), "utf8") });
  const sources = harnesses.get(part) ?? readdirSync(folder).sort().map(read);
  harnesses.set(part, sources);
  return sources;
}
