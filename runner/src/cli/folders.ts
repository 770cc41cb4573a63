import { cpSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Folders } from "../experiments/lessons";
import { packageRoot } from "../toolchains/locations";
import { fingerprint, isCurrent } from "../toolchains/fingerprint.mjs";
import { UsageError } from "./terminal";

const PARTS = ["content", "examples"];

export const foldersIn = (root: string): Folders => ({
  content: join(root, "content"),
  examples: join(root, "examples"),
});
export const mergedRoot = (): string => join(packageRoot(), "dist", "course");

/** Where a teacher keeps lessons and examples of their own, if they have any. */
export function ownRoot(): string | undefined {
  const given = process.env.HOTPATH_OWN;
  const root = given ? resolve(given) : join(packageRoot(), "own");
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  if (given) throw new UsageError(`HOTPATH_OWN is ${given}, and there is no such folder.`);
  return undefined;
}

/** The teacher's own first, as theirs take the place of ours. */
export function exampleFolders(): string[] {
  return [ownRoot(), packageRoot()].flatMap((root) => (root ? [join(root, "examples")] : [])).filter(existsSync);
}

const filesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];

export function merge(own: string, into: string): void {
  rmSync(into, { recursive: true, force: true });
  for (const part of PARTS) cpSync(join(packageRoot(), part), join(into, part), { recursive: true });
  const { content, examples } = foldersIn(into);
  // A lesson is known by its name, whichever part it is in. An experiment or a challenge is replaced whole.
  const lessons = filesIn(join(own, "content"))
    .filter((path) => /\/.*\.md$/.test(path))
    .map((path) => basename(path));
  for (const path of filesIn(content))
    if (path.includes("/") && lessons.includes(basename(path))) rmSync(join(content, path));
  for (const path of filesIn(join(own, "examples")).filter((each) => /\/(experiment|challenge)\.yaml$/.test(each))) {
    rmSync(join(examples, path, ".."), { recursive: true, force: true });
  }
  overlay(own, into);
}

export function overlay(own: string, into: string): void {
  for (const part of PARTS.filter((each) => existsSync(join(own, each)))) {
    cpSync(join(own, part), join(into, part), { recursive: true, dereference: true });
  }
}

/** The folder that holds the whole course: the package itself, or a copy with the teacher's own laid over it. */
export function courseRoot(): string {
  const own = ownRoot();
  if (!own) return packageRoot();
  const into = mergedRoot();
  const inputs = fingerprint(packageRoot(), PARTS) + fingerprint(own, PARTS);
  if (!isCurrent(join(into, ".inputs"), inputs)) {
    merge(own, into);
    writeFileSync(join(into, ".inputs"), inputs);
  }
  return into;
}
