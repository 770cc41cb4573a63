// Finds a function in a listing by the name that a lesson's author gives it.
import type { ListedFunction } from "../protocol/results";

/** `name` is the function's full name, or that without its parameters, class or namespace. */
export function findFunction(functions: readonly ListedFunction[], name: string): ListedFunction | undefined {
  const exact = functions.find((candidate) => candidate.name === name);
  if (exact) return exact;

  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // After a return type, class or namespace, and before any ABI tags, template arguments and the parameters.
  const declaration = new RegExp(`(^|[ .]|::)${escaped}(\\[abi:\\w+\\])*(<.*>)?\\(`);
  return functions.find((candidate) => {
    const isColdPart = candidate.name.includes("[clone .cold");
    const isLambda = candidate.name.includes("{");
    return declaration.test(candidate.name) && !isColdPart && !isLambda;
  });
}
