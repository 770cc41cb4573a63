export type Attributes = Record<string, string | null | undefined>;

/** A mistake in the node being read. The plug-in adds the file and line. */
export class Mistake extends Error {}

export function readAttributes<Required extends string, Optional extends string>(
  given: Attributes,
  required: Required[],
  optional: Optional[],
): Record<Required, string> & Partial<Record<Optional, string>> {
  const known: string[] = [...required, ...optional];
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Mistake(`"${unknown}" is not an attribute here. Use ${known.join(", ")}.`);
  const missing = required.find((name) => !given[name]);
  if (missing) throw new Mistake(`the attribute ${missing}=... is missing.`);
  return given as Record<Required, string> & Partial<Record<Optional, string>>;
}

/** The words after a fence's language, such as `runnable flags="-O3 -g"`. */
export function fenceAttributes(meta: string): Attributes {
  const words = meta.matchAll(/([^\s=]+)(?:=(?:"([^"]*)"|(\S*)))?/g);
  return Object.fromEntries([...words].map(([, name = "", quoted, bare]) => [name, quoted ?? bare ?? ""]));
}
