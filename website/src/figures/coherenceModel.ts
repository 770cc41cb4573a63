export type Variable = "a" | "b";
export type State = "Invalid" | "Shared" | "Modified";

export interface Access {
  core: 0 | 1;
  variable: Variable;
  write: boolean;
}

export interface Outcome extends Access {
  line: number;
  /** `fetch` is from memory. `transfer` takes the line, or the right to write it, from the other core. */
  cost: "hit" | "fetch" | "transfer";
  /** By line, then by core. */
  states: [State, State][];
}

export const linesOf = (padded: boolean): Variable[][] => (padded ? [["a"], ["b"]] : [["a", "b"]]);

/** Two caches that keep to one rule: a line has one writer or any number of readers, and never both. */
export function runCoherence(accesses: readonly Access[], padded: boolean): Outcome[] {
  const lines = linesOf(padded);
  const states = lines.map((): [State, State] => ["Invalid", "Invalid"]);
  return accesses.map((access) => {
    const { core, variable, write } = access;
    const other = core === 0 ? 1 : 0;
    const line = lines.findIndex((each) => each.includes(variable));
    const held = states[line] as [State, State];
    const inTheWay = write ? held[other] !== "Invalid" : held[other] === "Modified";
    const cost = inTheWay ? "transfer" : held[core] === "Invalid" ? "fetch" : "hit";
    if (inTheWay) held[other] = write ? "Invalid" : "Shared";
    if (write || held[core] === "Invalid") held[core] = write ? "Modified" : "Shared";
    return { ...access, line, cost, states: states.map(([first, second]) => [first, second]) };
  });
}
