// Finds the two functions that an experiment compares, so that the code can show them in their chart colours.
import type { Tree } from "@lezer/common";

/** The CSS classes of the first function and of the second. */
const CLASS_NAMES = ["role-baseline", "role-variant"];
/** What the grammars of C++ and of Java call a function with a body. */
const FUNCTION_NODES = ["FunctionDefinition", "MethodDeclaration"];

export interface FunctionRange {
  from: number;
  to: number;
  className: string;
}

export function comparedFunctionRanges(tree: Tree, text: string, names: readonly string[]): FunctionRange[] {
  const ranges: FunctionRange[] = [];
  if (names.length !== CLASS_NAMES.length) return ranges;
  tree.iterate({
    // It returns whether to look inside the node.
    enter({ name: nodeType, from, to, node }) {
      if (!FUNCTION_NODES.includes(nodeType)) return true;
      const identifier = node.getChild("Definition") ?? node.getChild("FunctionDeclarator")?.firstChild;
      if (!identifier) return false;
      const functionName = text.slice(identifier.from, identifier.to);
      const className = CLASS_NAMES[names.indexOf(functionName)];
      if (className) ranges.push({ from, to, className });
      return false;
    },
  });
  return ranges;
}
