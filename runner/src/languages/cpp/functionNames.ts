/**
 * Gives each function in a profile one name. addr2line has two for a function with internal linkage: the demangled
 * symbol where it was called, as in `long ns::scan<unsigned long, 4ul>(long)`, and the debugging records' own name
 * where it was inlined, as in `scan<long unsigned int, 4>`.
 */
import { bracketDepths, splitOutsideBrackets } from "../../assembly/symbols/brackets";
import { roughName } from "../../assembly/symbols/mangling";
import type { Frame } from "../../statistics/profile";

const LONGEST_NAME = 200;
const LAMBDA = /\{lambda|<lambda|\(lambda at|\$_\d/;

/** The namespaces, classes and functions around a name, and then the name. None has its parameters. */
function scopesOf(name: string): string[] {
  const declared = name.replace(/\(anonymous namespace\)::| \[clone .*|\[abi:\w+\]/g, "");
  const scopes = splitOutsideBrackets(declared, ":")
    .map((scope) => scope.replace(/^:/, ""))
    .filter(Boolean);
  return scopes.map(withoutParameters);
}

function withoutParameters(scope: string): string {
  const depths = bracketDepths(scope);
  const opening = [...scope.matchAll(/(?<!operator|decltype ?|^)\(/g)].find(({ index }) => depths[index] === 0);
  return scope.slice(0, opening?.index);
}

/** A template's symbol starts with its return type, which ends at the last space outside any bracket. */
function withoutReturnType(name: string): string {
  const depths = bracketDepths(name);
  const operator = [...name.matchAll(/\boperator\b/g)].find(({ index }) => depths[index] === 0)?.index ?? name.length;
  const space = depths.findLastIndex((depth, at) => depth === 0 && at < operator && name[at] === " ");
  return name.slice(space + 1);
}

/** A function's name without its return type and parameters, and without what the optimiser adds to its copies. */
export function profileName(name: string): string {
  const scopes = scopesOf(roughName(name));
  if (name.startsWith("operator()") || scopes.some((scope) => scope.search(LAMBDA) === 0)) return "a lambda";
  const whole = withoutReturnType(scopes.join("::"));
  // Each compiler and each tool spells a lambda's type in its own way.
  return (LAMBDA.test(whole) ? whole.replace(/<.*>/, "<a lambda>") : whole).slice(0, LONGEST_NAME);
}

/** What two spellings of one function have in common: its own name, and the words in its template arguments. */
function keyOf({ function: name, file }: Frame): string {
  const words = (scopesOf(name).at(-1) ?? "")
    .replace(/\b(long|short)( unsigned)? int\b/g, "$1$2")
    .replace(/\b(\d+)[ul]+\b/g, "$1")
    .replace(/(\w+|\{anonymous\})::/g, "")
    .match(/\w+|[^\s\w]/g);
  const [own, ...rest] = (words ?? []).join(" ").split(/[<,]/);
  return [file, own, ...rest.map((argument) => argument.split(" ").sort().join(""))].join();
}

/**
 * Renames each of `inlined` after the same function in `called`, if there is one. Functions in two namespaces can have
 * the same short name, so their samples must also come from overlapping lines.
 */
export function mergeNames(inlined: readonly Frame[], called: readonly Frame[]): void {
  const candidates = groupedBy(called, keyOf);
  for (const [key, frames] of groupedBy(inlined, keyOf)) {
    const lines = frames.map(({ line }) => line);
    const namesakes = groupedBy(candidates.get(key) ?? [], (frame) => frame.function);
    const [name] =
      [...namesakes].find(([, others]) =>
        overlap(
          lines,
          others.map(({ line }) => line),
        ),
      ) ?? [];
    if (name !== undefined) for (const frame of frames) frame.function = name;
  }
}

function overlap(a: readonly number[], b: readonly number[]): boolean {
  return Math.min(...a) <= Math.max(...b) && Math.min(...b) <= Math.max(...a);
}

function groupedBy(frames: readonly Frame[], key: (frame: Frame) => string): Map<string, Frame[]> {
  const groups = new Map<string, Frame[]>();
  for (const frame of frames) {
    const name = key(frame);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(frame);
  }
  return groups;
}
