// Shows the notice about the reader's account, in a corner of every page.
import type { ReactNode } from "react";
import { useStore } from "../storage/store";
import { setNotice, notice, NOTICE_TEXTS } from "../sync/notice";
import styles from "./AccountNotice.module.css";

export function AccountNotice(): ReactNode {
  const shown = useStore(notice, undefined);
  if (!shown) return null;
  return (
    <aside className={styles.notice} aria-label="Your account">
      <span role="status">{NOTICE_TEXTS[shown]}</span>
      <button type="button" className="control" onClick={() => setNotice(undefined)}>
        Dismiss
      </button>
    </aside>
  );
}
