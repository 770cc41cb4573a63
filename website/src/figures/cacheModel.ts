// Simulates the small set-associative cache that the cache figure shows.

export const SETS = 4;
export const WAYS = 2;

export interface CacheAccess {
  line: number;
  set: number;
  hit: boolean;
  /** Whether the line had been in the cache before. */
  seen: boolean;
  evicted: number | undefined;
  /** The lines that each set holds afterwards, by way. */
  sets: number[][];
}

/** Reads the lines in order. A full set evicts its least recently used line. */
export function runCache(lines: readonly number[]): CacheAccess[] {
  const sets = Array.from({ length: SETS }, (): number[] => []);
  const lastUse = new Map<number, number>();
  const byLastUse = (a: number, b: number): number => (lastUse.get(a) ?? 0) - (lastUse.get(b) ?? 0);
  return lines.map((line, time) => {
    const set = line % SETS;
    const ways = sets[set] as number[];
    const hit = ways.includes(line);
    const seen = lastUse.has(line);
    let evicted: number | undefined;
    if (!hit && ways.length < WAYS) {
      ways.push(line);
    } else if (!hit) {
      evicted = ways.toSorted(byLastUse)[0] as number;
      ways[ways.indexOf(evicted)] = line;
    }
    lastUse.set(line, time);
    return { line, set, hit, seen, evicted, sets: structuredClone(sets) };
  });
}
