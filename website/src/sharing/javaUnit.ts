// Makes one source file of a Java snippet, as an editor of Compiler Explorer holds one file.
import { codeOnly } from "@runner/protocol/codeOnly";

const PACKAGE = /\bpackage\s+([\w.]+)\s*;/g;
const IMPORT = /\bimport\s+(static\s+)?([\w.]+\*?)\s*;/g;

/** The source without those matches, which were found in its `codeOnly`. */
function without(source: string, matches: RegExpExecArray[]): string {
  let text = source;
  for (const match of matches.toSorted((a, b) => b.index - a.index))
    text = text.slice(0, match.index) + text.slice(match.index + match[0].length);
  return text;
}

/** The classes of all of the files in one package, after all of their imports. */
export function mergedJava(sources: string[]): string {
  if (sources.length === 1) return sources[0] as string;
  const files = sources.map((source) => {
    const code = codeOnly(source);
    return { source, packages: [...code.matchAll(PACKAGE)], imports: [...code.matchAll(IMPORT)] };
  });
  const packages = files.flatMap((file) => file.packages.map((match) => match[1] as string));
  const longestFirst = packages.toSorted((a, b) => b.length - a.length);
  const lines = new Set(packages.length > 0 ? [`package ${packages[0]};`] : []);
  for (const [, isStatic, name = ""] of files.flatMap((file) => file.imports)) {
    const own = longestFirst.find((each) => name.startsWith(`${each}.`));
    const moved = own ? packages[0] + name.slice(own.length) : name;
    lines.add(`import ${isStatic ? "static " : ""}${moved};`);
  }
  const bodies = files.map((file) => without(file.source, [...file.packages, ...file.imports]).trim());
  return `${[[...lines].join("\n"), ...bodies].join("\n\n").trim()}\n`;
}

/** Compiler Explorer names the file itself, and javac refuses a public class or interface of any other name. */
export function withoutPublicTypes(source: string): string {
  const outermost: RegExpExecArray[] = [];
  let depth = 0;
  for (const match of codeOnly(source).matchAll(/[{}]|\bpublic\b ?/g)) {
    if (match[0] === "{") depth++;
    else if (match[0] === "}") depth--;
    else if (depth === 0) outermost.push(match);
  }
  return without(source, outermost);
}
