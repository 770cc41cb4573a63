import { type ReactNode, useState } from "react";
import styles from "./Teaching.module.css";

/** A link to the sign-in page. It is in a field, as a page served over plain HTTP has no clipboard to write to. */
export function CopyLink({ label, fragment }: { label: string; fragment: string }): ReactNode {
  const [copied, setCopied] = useState("");
  const link = `${window.location.origin}/sign-in/#${fragment}`;
  return (
    <span className={styles.link}>
      <input className="control" aria-label={label} readOnly value={link} onFocus={({ target }) => target.select()} />
      {window.isSecureContext && (
        <button
          type="button"
          className="quiet"
          onClick={() =>
            void navigator.clipboard.writeText(link).then(
              () => setCopied(link),
              () => undefined,
            )
          }
        >
          {copied === link ? "Copied" : "Copy"}
        </button>
      )}
    </span>
  );
}
