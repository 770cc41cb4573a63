import type { Profile, Share } from "../protocol/profiles";
import { significant } from "./intervals";

/** A place in the job's own source. */
export interface Frame {
  function: string;
  file: string;
  line: number;
}

const Z = 1.96;
const MOST_ROWS = 40;

/** Wilson's interval, which stays sensible for shares near nothing and near everything. */
export function shareOf(samples: number, all: number): Share {
  const middle = (samples + Z ** 2 / 2) / (all + Z ** 2);
  const reach = (Z / (all + Z ** 2)) * Math.sqrt((samples * (all - samples)) / all + Z ** 2 / 4);
  return {
    samples,
    low: samples === 0 ? 0 : significant(middle - reach),
    high: samples === all ? 1 : significant(middle + reach),
  };
}

/** Each stack is one sample, innermost frame first. An empty one was taken outside the job's code. */
export function profileOf(stacks: readonly (readonly Frame[])[]): Profile {
  const functions = new Map<string, { own: number; total: number }>();
  const lines = new Map<string, { frame: Frame; own: number }>();
  for (const stack of stacks) {
    const [frame] = stack;
    if (!frame) continue;
    // A recursive function counts once.
    for (const name of new Set(stack.map((each) => each.function))) {
      const { own, total } = functions.get(name) ?? { own: 0, total: 0 };
      functions.set(name, { own: own + Number(name === frame.function), total: total + 1 });
    }
    const key = `${frame.file}:${frame.line}`;
    lines.set(key, { frame, own: (lines.get(key)?.own ?? 0) + 1 });
  }
  const share = (samples: number): Share => shareOf(samples, stacks.length);
  return {
    samples: stacks.length,
    functions: [...functions]
      .sort(([, a], [, b]) => b.own - a.own || b.total - a.total)
      .slice(0, MOST_ROWS)
      .map(([name, { own, total }]) => ({ name, own: share(own), total: share(total) })),
    lines: [...lines.values()]
      .sort((a, b) => b.own - a.own)
      .slice(0, MOST_ROWS)
      .map(({ frame, own }) => ({ ...frame, own: share(own) })),
  };
}
