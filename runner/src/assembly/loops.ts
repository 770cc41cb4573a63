import type { ListingLine } from "../protocol/results";
import { targetsOf } from "./labels";

export interface Flow {
  /** For each line, how many loops it is in. */
  depths: number[];
  /** The lines of the loop that Google Benchmark or JMH times. */
  timed: Set<number>;
}

const ENDS = /^(notrack |bnd |repz? )?(jmpq?|retq?|ud2|hlt|goto\w*|[ailfd]?return|athrow|default:)( |$)/;
const NEVER_RETURNS =
  /^call\w* .*(__cxa_(re)?throw|_Unwind_Resume|__throw_|\babort\b|\bterminate\b|__assert_fail|__stack_chk_fail|UncommonTrap)/;
const JUMPS = /^(notrack |bnd )?(j\w+|loop\w*|if\w*|goto\w*|case|default:) /;
const DEEPEST = 6;
const MOST_ENTRIES = 8;

/** Whether the next line can run after this one. */
export const fallsThrough = (text: string): boolean => !ENDS.test(text) && !NEVER_RETURNS.test(text);

function successorsOf(lines: readonly ListingLine[], data: readonly ListingLine[]): number[][] {
  const targets = targetsOf([...lines, ...data]).map((target) => ((target ?? NaN) < lines.length ? target : undefined));
  const cases = targets.slice(lines.length).flatMap((target) => target ?? []);
  return lines.map(({ text }, at) => {
    const next = fallsThrough(text) && at + 1 < lines.length ? [at + 1] : [];
    if (!JUMPS.test(text)) return next;
    const target = targets[at];
    const indirect = /jmpq? (\*|\[|\w+$|\w+ PTR)/i.test(text);
    return [...next, ...(target !== undefined ? [target] : indirect ? cases : [])];
  });
}

/** The strongly connected components among `nodes` that have a cycle: Kosaraju's method, without recursion. */
function cycles(nodes: readonly number[], successors: number[][], predecessors: number[][]): number[][] {
  const unseen = new Set(nodes);
  const finished: number[] = [];
  for (const root of nodes) {
    const path = unseen.delete(root) ? [root] : [];
    for (let node; (node = path.at(-1)) !== undefined;) {
      const next = successors[node]?.find((each) => unseen.delete(each));
      if (next === undefined) finished.push(path.pop() as number);
      else path.push(next);
    }
  }
  const free = new Set(nodes);
  return finished.reverse().flatMap((root) => {
    const members = free.delete(root) ? [root] : [];
    for (const member of members)
      for (const each of predecessors[member] ?? []) if (free.delete(each)) members.push(each);
    return members.length > 1 ? [members.sort((a, b) => a - b)] : [];
  });
}

/** Finds a function's loops from where control can go, since a jump backwards need not be one. */
export function flowOf(lines: readonly ListingLine[], data: readonly ListingLine[] = [], inJmhLoop = false): Flow {
  const successors = successorsOf(lines, data);
  const predecessors = lines.map((): number[] => []);
  successors.forEach((targets, from) => targets.forEach((to) => predecessors[to]?.push(from)));
  const depths = lines.map(() => 0);
  const mark = (nodes: number[], depth: number): number[][] => {
    const loops = cycles(nodes, successors, predecessors);
    for (const loop of loops) {
      const inside = new Set(loop);
      for (const node of loop) depths[node] = depth;
      if (depth === DEEPEST) continue;
      const entries = loop.filter((node) => node === 0 || predecessors[node]?.some((from) => !inside.has(from)));
      const bodies = (entries.length > 0 ? entries.slice(0, MOST_ENTRIES) : loop.slice(0, 1)).map((head) =>
        loop.filter((node) => node !== head),
      );
      // Of several ways in, the head is the one without which least of the loop still goes round.
      const circling = (body: number[]): number => cycles(body, successors, predecessors).flat().length;
      const sizes = bodies.length > 1 ? bodies.map(circling) : [0];
      mark(bodies[sizes.indexOf(Math.min(...sizes))] ?? [], depth + 1);
    }
    return loops;
  };
  const outermost = mark([...lines.keys()], 1);

  const calls = (name: string): number[] =>
    lines.flatMap(({ text }, at) => (text.includes(`benchmark::State::${name}`) ? [at] : []));
  const stops = new Set(calls("FinishKeepRunning"));
  const running = new Set(calls("StartKeepRunning"));
  for (const node of running) for (const next of successors[node] ?? []) if (!stops.has(next)) running.add(next);
  const timed = inJmhLoop
    ? outermost.toSorted((a, b) => b.length - a.length).slice(0, 1)
    : outermost.filter((loop) => loop.some((node) => running.has(node)));
  return { depths, timed: new Set(timed.flat()) };
}
