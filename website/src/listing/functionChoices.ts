// Decides which functions the two columns of a listing show.
import { findFunction } from "@runner/assembly/lookup";
import type { AsmResult, ListedFunction } from "@runner/protocol/results";
import type { FunctionChoice, ListingView } from "../snippet/listingView";
import { buildId, MAIN_BUILD_ID, ORIGINAL_CODE_ID } from "./listingQueries";
import type { ListingSource } from "./listingSources";

/** `main`, and Java's constructors and static initialisers. */
const BOILERPLATE = /<(cl)?init>\(|^main$/;

export interface ColumnChoices {
  left: FunctionChoice;
  /** Undefined for no comparison. */
  right: FunctionChoice | undefined;
}

export function allFunctions({ functions, libraryFunctions = [] }: AsmResult): ListedFunction[] {
  return [...functions, ...libraryFunctions];
}

/** Leaves out cold parts and clones, which are shown under the function that they come from. */
export function topLevelFunctions(functions: readonly ListedFunction[]): ListedFunction[] {
  return functions.filter(({ parent }) => !functions.some(({ name }) => name === parent));
}

/** The function of that name, or with no name all of them. Undefined if the listing has no such function. */
export function selectFunctions(listing: AsmResult, name: string | undefined): ListedFunction[] | undefined {
  if (name !== undefined) {
    const found = findFunction(allFunctions(listing), name);
    return found && [found];
  }
  const own = topLevelFunctions(listing.functions);
  const interesting = own.filter((listed) => !BOILERPLATE.test(listed.name));
  const boilerplate = own.filter((listed) => BOILERPLATE.test(listed.name));
  return [...interesting, ...boilerplate, ...topLevelFunctions(listing.libraryFunctions ?? [])];
}

/** The functions that a choice stands for. Undefined if its source or its function does not exist. */
export function chosenFunctions(
  choice: FunctionChoice,
  sources: readonly ListingSource[],
): ListedFunction[] | undefined {
  const listing = sources.find(({ id }) => id === choice.source)?.listing;
  return listing && selectFunctions(listing, choice.name);
}

function ifExists(choice: FunctionChoice | undefined, sources: readonly ListingSource[]): FunctionChoice | undefined {
  return choice && chosenFunctions(choice, sources) ? choice : undefined;
}

/** `comparedNames` are the functions that the lesson is about: none, one or two. */
function defaultChoices(sources: readonly ListingSource[], comparedNames: readonly string[]): ColumnChoices {
  const compared = comparedNames.flatMap((name) => ifExists({ source: MAIN_BUILD_ID, name }, sources) ?? []);
  const allOfMainBuild: FunctionChoice = { source: MAIN_BUILD_ID };
  const [first = allOfMainBuild, second] = compared;

  const inSecondBuild = ifExists({ ...first, source: buildId(1) }, sources);
  if (inSecondBuild) return { left: first, right: inSecondBuild };

  // A lesson about one function shows it before and after the learner's edit.
  const beforeEdit = ifExists({ ...first, source: ORIGINAL_CODE_ID }, sources);
  if (compared.length === 1 && beforeEdit) return { left: beforeEdit, right: first };

  return { left: first, right: second };
}

/** The learner's choices for as long as those functions exist, and otherwise the defaults. */
export function columnChoices(
  view: ListingView,
  sources: readonly ListingSource[],
  comparedNames: readonly string[],
): ColumnChoices {
  const defaults = defaultChoices(sources, comparedNames);
  const left = ifExists(view.left, sources) ?? defaults.left;
  if (view.right === null) return { left, right: undefined };
  return { left, right: ifExists(view.right, sources) ?? defaults.right };
}
