import type { Remark } from "@runner/protocol/results";
import type { ReactNode } from "react";
import styles from "./Listing.module.css";
import type { LinkedLineStore } from "../editor/linkedLine";

export function Remarks({
  remarks,
  linkedLine,
}: {
  remarks: Remark[] | undefined;
  linkedLine: LinkedLineStore;
}): ReactNode {
  if (!remarks) return null;
  return (
    <ul className={styles.remarks} aria-label="Remarks">
      {remarks.map(({ file, line, message }, at) => (
        <li key={at}>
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
