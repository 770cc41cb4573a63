// The list of the edits that Reset, Restore and the like have set aside, from which any can be brought back.
import { type ReactNode, useEffect, useId, useRef } from "react";
import { formatDate } from "../forms/dates";
import type { DraftState } from "../snippet/useDraft";
import styles from "./EarlierEdits.module.css";
import { EditSummary } from "./EditSummary";

export function EarlierEditsDialog({ draft, onClose }: { draft: DraftState; onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const headingId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const restore = (name: string): void => {
    close();
    draft.restoreEarlierEdit(name);
  };
  const discard = (name: string): void => {
    if (window.confirm("Discard this edit? It cannot be brought back.")) draft.discardEarlierEdit(name);
  };
  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-labelledby={headingId}
      onClose={onClose}
      // Escape closes this, and not the full screen behind it as well.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <strong id={headingId}>Earlier edits</strong>
        <button type="button" className="control" onClick={close}>
          Close
        </button>
      </header>
      <ul>
        {draft.earlierEdits.map(({ name, setAsideAt, draft: edit }) => (
          <li key={name}>
            <div className={styles.heading}>
              <span>{setAsideAt === undefined ? "Set aside earlier" : `Set aside ${formatDate(setAsideAt)}`}</span>
              <button type="button" className="quiet" onClick={() => discard(name)}>
                Discard
              </button>
              <button type="button" className="control" onClick={() => restore(name)}>
                Restore
              </button>
            </div>
            <EditSummary edit={edit} original={draft.original} />
          </li>
        ))}
      </ul>
      <p>
        {draft.earlierEdits.length === 0
          ? "There are no earlier edits left."
          : "Each is kept until you discard it. When you restore one, the edit in the editor joins this list."}
      </p>
    </dialog>
  );
}
