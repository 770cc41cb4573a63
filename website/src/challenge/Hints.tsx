// Reveals a challenge's hints one at a time, and remembers how many the learner has taken.
import type { ReactNode } from "react";
import { useStored } from "../storage/stored";
import styles from "./Challenge.module.css";

const isCount = (value: unknown): value is number => Number.isInteger(value);

/** The hints are HTML. */
export function Hints({ name, hints }: { name: string; hints: string[] }): ReactNode {
  const [taken = 0, setTaken] = useStored(`hints:${name}`, isCount);
  return (
    <section data-without-script="hide">
      <h2>Hints</h2>
      <ol className={styles.hints} aria-live="polite">
        {hints.slice(0, taken).map((hint) => (
          <li key={hint} dangerouslySetInnerHTML={{ __html: hint }} />
        ))}
      </ol>
      {taken < hints.length && (
        <button type="button" className="control" onClick={() => setTaken(taken + 1)}>
          Show hint {taken + 1} of {hints.length}
        </button>
      )}
    </section>
  );
}
