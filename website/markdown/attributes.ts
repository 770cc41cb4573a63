// Reads and checks the attributes of a lesson's directives and code fences.
import { MarkupError } from "./markupError";

export type Attributes = Record<string, string | null | undefined>;

/** Matches `name`, `name=value` and `name="a value"`. */
const FENCE_ATTRIBUTE = /(?<name>[^\s=]+)(?:=(?:"(?<quoted>[^"]*)"|(?<bare>\S*)))?/g;

/** Throws if an attribute is unknown, or if a required one is missing. */
export function readAttributes<Required extends string, Optional extends string>(
  given: Attributes,
  required: Required[],
  optional: Optional[],
): Record<Required, string> & Partial<Record<Optional, string>> {
  const known: string[] = [...required, ...optional];
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new MarkupError(`"${unknown}" is not an attribute here. Use ${known.join(", ")}.`);
  const missing = required.find((name) => !given[name]);
  if (missing) throw new MarkupError(`the attribute ${missing}=... is missing.`);
  return given as Record<Required, string> & Partial<Record<Optional, string>>;
}

/** Reads the words after a fence's language, such as `runnable flags="-O3 -g"`. */
export function fenceAttributes(meta: string): Attributes {
  const attributes = new Map<string, string>();
  for (const match of meta.matchAll(FENCE_ATTRIBUTE)) {
    const { name = "", quoted, bare } = match.groups ?? {};
    attributes.set(name, quoted ?? bare ?? "");
  }
  return Object.fromEntries(attributes);
}
