import { findFunction } from "@runner/assembly/lookup";
import type { ListedFunction } from "@runner/protocol/results";
import { type ReactNode, useState } from "react";
import { Diff } from "./Diff";
import styles from "./Listing.module.css";

interface Props {
  functions: ListedFunction[];
  /** The recording's functions, when `functions` are the learner's own. */
  recorded: ListedFunction[];
  /** The lesson's choice: two functions to compare, or one to look at. */
  compared: string[];
}

const NOTHING = "nothing";
const AS_RECORDED = "As recorded: ";

function openingPair({ functions, recorded, compared }: Props): [string, string] {
  const [first, second] = compared.flatMap((name) => findFunction(functions, name)?.name ?? []);
  if (first && second) return [first, second];
  if (first) return recorded.some(({ name }) => name === first) ? [AS_RECORDED + first, first] : [first, NOTHING];
  const [one, two] = functions.filter(({ name }) => !/^main\b|<(cl)?init>|\[clone/.test(name));
  return [(one ?? functions[0])?.name ?? NOTHING, two?.name ?? NOTHING];
}

export function ListingPane(props: Props): ReactNode {
  const choices = new Map([
    ...props.functions.map((each) => [each.name, each] as const),
    ...props.recorded.map((each) => [AS_RECORDED + each.name, each] as const),
  ]);
  const [picked, pick] = useState<(string | undefined)[]>([]);
  const sides = openingPair(props).map((opening, side) => {
    const name = picked[side];
    return name !== undefined && (name === NOTHING || choices.has(name)) ? name : opening;
  });
  const [left, right] = sides.map((name) => choices.get(name));
  if (!left)
    return (
      <p className={styles.empty}>
        The compiler kept none of your functions. It drops a static or inline one that nothing calls.
      </p>
    );
  return (
    <div className={styles.listing}>
      <div className={styles.pickers}>
        {sides.map((name, side) => (
          <label key={side} className={right && (side === 0 ? styles.removed : styles.added)}>
            <b aria-hidden>{right ? "−+"[side] : ["", "vs"][side]}</b>
            <select
              className="control"
              aria-label={side === 0 ? "Function" : "Function to compare with"}
              value={name}
              onChange={(event) => pick(sides.with(side, event.target.value))}
            >
              {side === 1 && <option>{NOTHING}</option>}
              {[...choices.keys()].map((choice) => (
                <option key={choice}>{choice}</option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <Diff left={left.lines} right={right?.lines} />
    </div>
  );
}
