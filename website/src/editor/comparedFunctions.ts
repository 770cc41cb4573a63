import type { Tree } from "@lezer/common";

const ROLE_CLASSES = ["role-baseline", "role-variant"];

export interface RoleRange {
  from: number;
  to: number;
  className: string;
}

/** Where the two functions that an experiment compares are defined, so that they can wear their chart colours. */
export function comparedFunctionRanges(tree: Tree, text: string, names: readonly string[]): RoleRange[] {
  const ranges: RoleRange[] = [];
  if (names.length !== ROLE_CLASSES.length) return ranges;
  tree.iterate({
    enter({ name, from, to, node }) {
      if (name !== "FunctionDefinition" && name !== "MethodDeclaration") return true;
      const identifier = node.getChild("Definition") ?? node.getChild("FunctionDeclarator")?.firstChild;
      const className = identifier && ROLE_CLASSES[names.indexOf(text.slice(identifier.from, identifier.to))];
      if (className) ranges.push({ from, to, className });
      return false;
    },
  });
  return ranges;
}
