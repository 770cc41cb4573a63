// Shows the notice about the reader's account, in a corner of every page.
import type { ReactNode } from "react";
import { useStore } from "../storage/store";
import styles from "./AccountNotice.module.css";
import { announce, notice, NOTICES } from "./notice";

export function AccountNotice(): ReactNode {
  const shown = useStore(notice, undefined);
  if (!shown) return null;
  return (
    <aside className={styles.notice} aria-label="Your account">
      <span role="status">{NOTICES[shown]}</span>
      <button type="button" className="control" onClick={() => announce(undefined)}>
        Dismiss
      </button>
    </aside>
  );
}
