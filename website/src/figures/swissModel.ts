// Simulates a lookup in a small Swiss table, step by step.

const GROUPS = 4;
export const GROUP_SIZE = 8;

const range = (first: number, length: number): number[] => Array.from({ length }, (_, index) => first + index);

/** H1 picks the first group to look in, and H2 is the seven bits that a slot's control byte holds. */
export function hashOf(key: number): { h1: number; h2: number } {
  // Multiply, fold the high bits down, and multiply again, so that neighbouring keys land far apart.
  const multiplied = Math.imul(key, 0x9e3779b1);
  const folded = multiplied ^ (multiplied >>> 15);
  const hash = Math.imul(folded, 0x85ebca6b);
  return { h1: (hash >>> 8) % GROUPS, h2: hash >>> 25 };
}

/** The groups in which a key may be, in the order in which they are tried. */
function probeSequence(key: number): number[] {
  return range(hashOf(key).h1, GROUPS).map((group) => group % GROUPS);
}

/** The keys in each group. A key whose group is full goes in the next group that has room. */
export function tableOf(keys: readonly number[]): number[][] {
  const groups = Array.from({ length: GROUPS }, (): number[] => []);
  for (const key of keys) {
    const candidates = probeSequence(key).map((group) => groups[group] as number[]);
    candidates.find((group) => group.length < GROUP_SIZE)?.push(key);
  }
  return groups;
}

/** `matches` are the slots whose control byte equals the key's H2. */
export type LookupStep =
  | { kind: "hash" | "full" | "absent"; group: number; matches?: undefined }
  | { kind: "compare"; group: number; matches: number[] }
  | { kind: "wrong-key" | "found"; group: number; matches: [slot: number] };

export function lookUp(table: readonly number[][], key: number): LookupStep[] {
  const { h1, h2 } = hashOf(key);
  const groups = probeSequence(key);
  const steps: LookupStep[] = [{ kind: "hash", group: h1 }];
  for (const group of groups) {
    const keys = table[group] ?? [];
    const matches = keys.flatMap((stored, slot) => (hashOf(stored).h2 === h2 ? [slot] : []));
    steps.push({ kind: "compare", group, matches });
    for (const slot of matches) {
      if (keys[slot] === key) return [...steps, { kind: "found", group, matches: [slot] }];
      steps.push({ kind: "wrong-key", group, matches: [slot] });
    }
    if (keys.length < GROUP_SIZE || group === groups.at(-1)) return [...steps, { kind: "absent", group }];
    steps.push({ kind: "full", group });
  }
  return steps;
}

/** It has enough keys for a group to overflow. */
export const TABLE = tableOf(range(100, 27));

/** The first key of three digits whose lookup takes exactly these steps, as it would be typed. */
function keyWithSteps(...wanted: LookupStep["kind"][]): string {
  const takesThem = (key: number): boolean => {
    const kinds = lookUp(TABLE, key).map(({ kind }) => kind);
    return kinds.join() === wanted.join();
  };
  return String(range(100, 900).find(takesThem));
}

export const EXAMPLES = {
  Present: keyWithSteps("hash", "compare", "found"),
  Absent: keyWithSteps("hash", "compare", "absent"),
  "False match": keyWithSteps("hash", "compare", "wrong-key", "absent"),
  Overflowed: keyWithSteps("hash", "compare", "full", "compare", "found"),
};
