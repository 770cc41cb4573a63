import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from "yaml";
import type * as z from "zod";

/** A mistake in a lesson or an experiment. Its message starts with the file and line. */
export class AuthoringError extends Error {
  constructor(file: string, line: number, problem: string) {
    super(`${file}:${line}: ${problem}`);
  }
}

export type Path = readonly PropertyKey[];

export interface Authored<T> {
  value: T;
  /** An error at the line of that part of the value. */
  errorAt(path: Path, problem: string): AuthoringError;
}

/** Where the key at that path is written, or failing that the nearest thing around it. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const key = isMap(parent) && parent.items.find((item) => isScalar(item.key) && item.key.value === path.at(-1))?.key;
  const node = key || document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** Reads YAML that starts at `firstLine` of `file`. */
export function readYaml<T>(schema: z.ZodType<T>, text: string, file: string, firstLine = 1): Authored<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const error = (offset: number, problem: string): AuthoringError =>
    new AuthoringError(file, firstLine - 1 + Math.max(1, lineCounter.linePos(offset).line), problem);
  const errorAt = (path: Path, problem: string): AuthoringError =>
    error(offsetOf(document, path), path.length > 0 ? `${path.join(".")}: ${problem}` : problem);

  const [syntax] = document.errors;
  if (syntax) throw error(syntax.pos[0], syntax.message);
  const parsed = schema.safeParse(document.toJS(), {
    error: ({ input }) => (input === undefined ? "is missing" : undefined),
  });
  if (parsed.success) return { value: parsed.data, errorAt };
  // A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
  const { issues } = parsed.error;
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
  if (unknown) throw errorAt([...unknown.path, ...unknown.keys.slice(0, 1)], "is not a known key");
  throw errorAt(issues[0]?.path ?? [], issues[0]?.message ?? "is not valid");
}
