import { findFunction } from "@runner/assembly/lookup";
import type { ListedFunction } from "@runner/protocol/results";
import { CURRENT, ORIGINAL, type Source } from "./useListings";
import type { Choice, ListingView } from "../snippet/listingView";

const BOILERPLATE = /<(cl)?init>\(|^main$/;

export const allOf = ({ listing }: Source): ListedFunction[] => [
  ...(listing?.functions ?? []),
  ...(listing?.libraryFunctions ?? []),
];

/** Cold parts and clones are shown under their parents, so they are no choice of their own. */
export function rootsOf(functions: readonly ListedFunction[]): ListedFunction[] {
  return functions.filter(({ parent }) => !functions.some(({ name }) => name === parent));
}

/** The functions that a choice stands for, or undefined if it no longer exists. */
export function resolve(
  { source: id, name }: Choice,
  sources: readonly Source[],
): { source: Source; chosen: ListedFunction[] } | undefined {
  const source = sources.find((each) => each.id === id);
  if (!source?.listing) return undefined;
  if (name !== undefined) {
    const found = findFunction(allOf(source), name);
    return found && { source, chosen: [found] };
  }
  const roots = rootsOf(source.listing.functions);
  const last = (each: ListedFunction): number => Number(BOILERPLATE.test(each.name));
  return {
    source,
    chosen: [...roots.toSorted((a, b) => last(a) - last(b)), ...rootsOf(source.listing.libraryFunctions ?? [])],
  };
}

/**
 * What to show: the learner's choices while they exist. Otherwise a second build if there is one, the two functions
 * that the lesson compares, its one function before and after an edit, or everything.
 */
export function pairOf(
  view: ListingView,
  sources: readonly Source[],
  compared: readonly string[],
): [Choice, Choice | undefined] {
  const exists = (choice: Choice | null | undefined): choice is Choice => Boolean(choice && resolve(choice, sources));
  const [first = { source: CURRENT }, second] = compared
    .map((name): Choice => ({ source: CURRENT, name }))
    .filter(exists);
  const against = (source: string): Choice | undefined => [{ ...first, source }].find(exists);
  const rebuilt = against("build 2");
  const original = first.name === undefined ? undefined : against(ORIGINAL);
  const [left, right] = rebuilt ? [first, rebuilt] : !second && original ? [original, first] : [first, second];
  return [
    exists(view.left) ? view.left : left,
    view.right === null ? undefined : exists(view.right) ? view.right : right,
  ];
}
