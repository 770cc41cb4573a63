// The optimiser's remarks on what it inlined and vectorised. Each has a button that shows its line in the editor.
import type { Remark } from "@runner/protocol/results";
import type { ReactNode } from "react";
import type { LinkedLineStore } from "../editor/linkedLine";
import styles from "./Listing.module.css";

interface Props {
  remarks: Remark[] | undefined;
  linkedLine: LinkedLineStore;
}

export function Remarks({ remarks, linkedLine }: Props): ReactNode {
  if (!remarks) return null;
  return (
    <ul className={styles.remarks} aria-label="Remarks">
      {remarks.map(({ file, line, message }, index) => (
        <li key={index}>
          <button
            type="button"
            className="quiet"
            onClick={() => linkedLine.set({ file, line, from: "listing", follow: true })}
          >
            Line {line}
          </button>
          {message}
        </li>
      ))}
      {remarks.length === 0 && <li>The optimiser has nothing to say of this code&apos;s calls and loops.</li>}
    </ul>
  );
}
