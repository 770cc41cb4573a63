// Shows a link to the sign-in page, for an instructor to copy and pass on.
import { type ReactNode, useState } from "react";
import styles from "./Teaching.module.css";

/** The link is also in a field, because a page that is served over plain HTTP cannot write to the clipboard. */
export function CopyLink({ label, fragment }: { label: string; fragment: string }): ReactNode {
  const [copiedLink, setCopiedLink] = useState("");
  const link = `${window.location.origin}/sign-in/#${fragment}`;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setCopiedLink(link);
    } catch {
      // The button goes on saying "Copy", and the link can still be copied from its field.
    }
  };
  return (
    <span className={styles.link}>
      <input className="control" aria-label={label} readOnly value={link} onFocus={({ target }) => target.select()} />
      {window.isSecureContext && (
        <button type="button" className="quiet" onClick={() => void copy()}>
          {copiedLink === link ? "Copied" : "Copy"}
        </button>
      )}
    </span>
  );
}
