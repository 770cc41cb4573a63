import type { ListedFunction } from "../protocol/results";

/** The function that an author means by `name`: its full name, or that without parameters, class or namespace. */
export function findFunction(functions: readonly ListedFunction[], name: string): ListedFunction | undefined {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const named = new RegExp(`(^|[ .]|::)${escaped}(\\[abi:\\w+\\])*(<.*>)?\\(`);
  return (
    functions.find((each) => each.name === name) ??
    functions.find((each) => named.test(each.name) && !each.name.includes("[clone .cold") && !each.name.includes("{"))
  );
}
