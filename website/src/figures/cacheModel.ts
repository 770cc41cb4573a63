export const SETS = 4;
export const WAYS = 2;

export interface Access {
  line: number;
  set: number;
  hit: boolean;
  /** Whether the line had been in the cache before. */
  seen: boolean;
  evicted: number | undefined;
  /** What each set holds afterwards, by way. */
  sets: number[][];
}

/** A set-associative cache that evicts the line that has gone unused for longest. */
export function runCache(lines: readonly number[]): Access[] {
  const sets = Array.from({ length: SETS }, (): number[] => []);
  const lastUse = new Map<number, number>();
  return lines.map((line, time) => {
    const set = line % SETS;
    const ways = sets[set] as number[];
    const hit = ways.includes(line);
    const seen = lastUse.has(line);
    const oldest = ways.toSorted((a, b) => (lastUse.get(a) ?? 0) - (lastUse.get(b) ?? 0))[0];
    const evicted = hit || ways.length < WAYS ? undefined : oldest;
    if (!hit) ways[evicted === undefined ? ways.length : ways.indexOf(evicted)] = line;
    lastUse.set(line, time);
    return { line, set, hit, seen, evicted, sets: sets.map((each) => [...each]) };
  });
}
