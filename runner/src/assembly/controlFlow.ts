// Builds a function's control-flow graph, and finds the cycles in it. Each line is a node, known by its index.
import type { ListingLine } from "../protocol/results";
import type { InstructionSet } from "./instructionSet";
import { targetsOf } from "./labels";

/** The functions of C++'s runtime and of the JVM that never return. An instruction set looks for them in its calls. */
export const NEVER_RETURNS =
  /__cxa_(re)?throw|_Unwind_Resume|__throw_|\babort\b|\bterminate\b|__assert_fail|__stack_chk_fail|UncommonTrap/;

export interface ControlFlowGraph {
  /** For each line, the lines that can run straight after it. */
  successors: number[][];
  /** For each line, the lines that can run straight before it. */
  predecessors: number[][];
}

function successorsOf(
  lines: readonly ListingLine[],
  data: readonly ListingLine[],
  instructionSet: InstructionSet,
): number[][] {
  const isInCode = (target: number | undefined): target is number => target !== undefined && target < lines.length;
  const targets = targetsOf([...lines, ...data], instructionSet);
  const jumpTableTargets = targets.slice(lines.length).filter(isInCode);
  return lines.map(({ text }, index) => {
    const { fallsThrough, jump } = instructionSet.controlFlowOf(text);
    const next = fallsThrough && isInCode(index + 1) ? [index + 1] : [];
    if (jump === "none") return next;
    const target = targets[index];
    if (isInCode(target)) return [...next, target];
    return jump === "indirect" ? [...next, ...jumpTableTargets] : next;
  });
}

/** `data` has the function's jump tables, which say where an indirect jump can go. */
export function controlFlowGraph(
  lines: readonly ListingLine[],
  data: readonly ListingLine[],
  instructionSet: InstructionSet,
): ControlFlowGraph {
  const successors = successorsOf(lines, data, instructionSet);
  const predecessors = lines.map((): number[] => []);
  for (const [from, targets] of successors.entries()) {
    for (const to of targets) predecessors[to]?.push(from);
  }
  return { successors, predecessors };
}

/** The nodes in the order in which a depth-first search finishes with them. A long function would overflow recursion. */
function postorder(nodes: readonly number[], { successors }: ControlFlowGraph): number[] {
  const unvisited = new Set(nodes);
  const finished: number[] = [];
  for (const root of nodes) {
    if (!unvisited.delete(root)) continue;
    const path = [root];
    while (path.length > 0) {
      const node = path.at(-1) as number;
      const next = successors[node]?.find((successor) => unvisited.has(successor));
      if (next === undefined) {
        finished.push(node);
        path.pop();
      } else {
        unvisited.delete(next);
        path.push(next);
      }
    }
  }
  return finished;
}

/** The strongly connected components of more than one node among `nodes`, by Kosaraju's algorithm. */
export function cyclesAmong(nodes: readonly number[], graph: ControlFlowGraph): number[][] {
  const unassigned = new Set(nodes);
  const cycles: number[][] = [];
  for (const root of postorder(nodes, graph).reverse()) {
    if (!unassigned.delete(root)) continue;
    const component = [root];
    // The loop also visits the nodes that it appends.
    for (const node of component) {
      for (const predecessor of graph.predecessors[node] ?? []) {
        if (unassigned.delete(predecessor)) component.push(predecessor);
      }
    }
    if (component.length > 1) cycles.push(component.sort((a, b) => a - b));
  }
  return cycles;
}
