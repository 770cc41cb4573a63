import { type ReactNode, useState } from "react";
import styles from "./BouncingLine.module.css";
import { type Access, linesOf, type Outcome, runCoherence } from "./coherenceModel";
import shared from "./Figure.module.css";
import { Presets } from "./Presets";
import { Stepper } from "./Stepper";

/** Core 0 only ever touches `a`, and core 1 only `b`. */
const inTurn = (firstWrites: boolean, secondWrites: boolean): Access[] =>
  Array.from({ length: 8 }, (_, at) =>
    at % 2 === 0 ? { core: 0, variable: "a", write: firstWrites } : { core: 1, variable: "b", write: secondWrites },
  );

const PATTERNS = {
  "Both write": inTurn(true, true),
  "One writes": inTurn(true, false),
  "Both read": inTurn(false, false),
};
const LAYOUTS = { Packed: false, Padded: true };
const MEANINGS = { Invalid: "no copy", Shared: "may read", Modified: "may write" };

function describe({ core, variable, write, cost }: Outcome): string {
  const result = {
    hit: "Its own copy will do: a hit.",
    fetch: "It has no copy yet, and fetches one.",
    transfer: write
      ? `It must first take the whole line away from core ${1 - core}.`
      : `Core ${1 - core} has changed the line, and must hand over a copy.`,
  }[cost];
  return `Core ${core} ${write ? "writes" : "reads"} ${variable}. ${result}`;
}

export function BouncingLine(): ReactNode {
  const [pattern, setPattern] = useState(PATTERNS["Both write"]);
  const [padded, setPadded] = useState(false);
  const [done, setDone] = useState(0);
  const outcomes = runCoherence(pattern, padded);
  const last = outcomes[done - 1];
  const transfers = outcomes.slice(0, done).filter(({ cost }) => cost === "transfer").length;
  const cache = (core: 0 | 1): ReactNode => (
    <div role="group" aria-label={`Core ${core}`} aria-current={core === last?.core}>
      <b>Core {core}&apos;s cache</b>
      {linesOf(padded).map((variables, line) => {
        const state = last?.states[line]?.[core] ?? "Invalid";
        return (
          <p key={line} data-state={state}>
            <span>
              {variables.map((name) => (
                <code key={name}>{name}</code>
              ))}
            </span>
            {state}: {MEANINGS[state]}
          </p>
        );
      })}
    </div>
  );
  return (
    <figure className={shared.figure} aria-label="A cache line between two cores">
      <span className="eyebrow">Core 0 uses only a, and core 1 only b</span>
      <div className={shared.row}>
        <Presets label="What they do" presets={PATTERNS} chosen={pattern} onChoose={setPattern} />
        <Presets label="Layout" presets={LAYOUTS} chosen={padded} onChoose={setPadded} />
      </div>
      <div className={styles.cores}>
        {cache(0)}
        <i aria-hidden>{last?.cost === "transfer" && (last.core === 0 ? "←" : "→")}</i>
        {cache(1)}
      </div>
      <ol className={shared.tape} aria-hidden>
        {outcomes.map(({ variable, cost }, index) => (
          <li
            key={index}
            data-hit={index < done && cost !== "fetch" ? cost === "hit" : undefined}
            data-next={index === done}
          >
            {variable}
            <small>{index < done ? { hit: "✓", fetch: "↓", transfer: "⇄" }[cost] : "·"}</small>
          </li>
        ))}
      </ol>
      <Stepper done={done} steps={outcomes.length} onChange={setDone}>
        {last
          ? `${describe(last)} So far, ${transfers} of ${done} had to wait for the other core.`
          : "The cores take turns. Each step is one read or write."}
      </Stepper>
    </figure>
  );
}
