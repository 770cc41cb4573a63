// Shows the notice about the reader's account, in a corner of every page.
import type { ReactNode } from "react";
import { useStore } from "../storage/store";
import { announce, notice, NOTICES } from "../sync/notice";
import styles from "./AccountNotice.module.css";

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
