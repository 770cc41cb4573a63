// Which method of measuring this code has, so that a recording can say which one made it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { fingerprint } from "../toolchains/fingerprint.mjs";
import { packageRoot } from "../toolchains/locations";

/** The code that turns a snippet into figures. */
const METHOD_CODE = ["runner/harness", "runner/src/measuring", "runner/src/statistics", "runner/src/languages"];
const DECLARATION_FILE = "runner/src/experiments/declaredMethod.json";

/** A version of the method, and the fingerprint of the code that it stands for. */
const Declaration = z.object({ version: z.int(), fingerprint: z.string() });

function readDeclaration(root: string): z.infer<typeof Declaration> {
  return Declaration.parse(JSON.parse(readFileSync(join(root, DECLARATION_FILE), "utf8")));
}

/** The declared version. After an edit that nobody has declared, it is the code's fingerprint, which no version equals. */
export function methodOf(root: string): string {
  const declared = readDeclaration(root);
  const actual = fingerprint(root, METHOD_CODE);
  return actual === declared.fingerprint ? String(declared.version) : actual;
}

let current: string | undefined;

export function currentMethod(): string {
  current ??= methodOf(packageRoot());
  return current;
}

/** Declares that the code as it is now gives the same results as before, or that it may not. Returns its version. */
export function declareMethod(root: string, results: "same" | "changed"): number {
  const before = readDeclaration(root);
  const version = results === "changed" ? before.version + 1 : before.version;
  const declaration = { version, fingerprint: fingerprint(root, METHOD_CODE) };
  writeFileSync(join(root, DECLARATION_FILE), `${JSON.stringify(declaration, null, 2)}\n`);
  return version;
}
