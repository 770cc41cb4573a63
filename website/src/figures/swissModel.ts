export const GROUPS = 4;
export const GROUP_SIZE = 8;
export const KEYS = Array.from({ length: 27 }, (_, at) => 100 + at);

/** H1 picks the first group to look in, and H2 is the seven bits that a slot's control byte holds. */
export function hashOf(key: number): { h1: number; h2: number } {
  const mixed = Math.imul(Math.imul(key, 0x9e3779b1) ^ (Math.imul(key, 0x9e3779b1) >>> 15), 0x85ebca6b) >>> 0;
  return { h1: (mixed >>> 8) % GROUPS, h2: mixed >>> 25 };
}

/** The keys in each group. One whose group is full goes in the next that has room. */
export function tableOf(keys: readonly number[]): number[][] {
  const groups = Array.from({ length: GROUPS }, (): number[] => []);
  for (const key of keys) {
    const order = groups.map((_, step) => groups[(hashOf(key).h1 + step) % GROUPS]);
    order.find((group) => group && group.length < GROUP_SIZE)?.push(key);
  }
  return groups;
}

export type Step =
  | { kind: "hash" | "full" | "absent"; group: number; matches?: undefined }
  | { kind: "compare"; group: number; matches: number[] }
  | { kind: "wrong-key" | "found"; group: number; matches: [slot: number] };

export function lookUp(table: readonly number[][], key: number): Step[] {
  const { h1, h2 } = hashOf(key);
  const steps: Step[] = [{ kind: "hash", group: h1 }];
  for (let probe = 0; probe < GROUPS; probe++) {
    const group = (h1 + probe) % GROUPS;
    const keys = table[group] ?? [];
    const matches = keys.flatMap((each, slot) => (hashOf(each).h2 === h2 ? [slot] : []));
    steps.push({ kind: "compare", group, matches });
    for (const slot of matches) {
      if (keys[slot] === key) return [...steps, { kind: "found", group, matches: [slot] }];
      steps.push({ kind: "wrong-key", group, matches: [slot] });
    }
    if (keys.length < GROUP_SIZE || probe === GROUPS - 1) return [...steps, { kind: "absent", group }];
    steps.push({ kind: "full", group });
  }
  return steps;
}

export const TABLE = tableOf(KEYS);

function keyThatTakes(path: string): string {
  const candidates = Array.from({ length: 900 }, (_, at) => 100 + at);
  return String(
    candidates.find(
      (key) =>
        lookUp(TABLE, key)
          .map(({ kind }) => kind)
          .join(" ") === path,
    ),
  );
}

export const EXAMPLES = {
  Present: keyThatTakes("hash compare found"),
  Absent: keyThatTakes("hash compare absent"),
  "False match": keyThatTakes("hash compare wrong-key absent"),
  Overflowed: keyThatTakes("hash compare full compare found"),
};
