// The list of the edits that Reset, Restore and the like have set aside, from which any can be brought back.
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { formatDate } from "../forms/dates";
import type { Draft } from "../snippet/drafts";
import styles from "./EarlierEdits.module.css";
import type { DraftState, Inputs } from "../snippet/useDraft";

const LINES_SHOWN = 200;

function settingsOf({ toolchain, flags, others }: Draft): string {
  const settings = [];
  if (toolchain !== undefined) settings.push(toolchain);
  if (flags !== undefined) settings.push(flags.trim() || "no flags");
  if (others?.length === 0) settings.push("no other builds");
  for (const build of others ?? []) settings.push(`against ${build.toolchain} ${build.flags}`.trim());
  return settings.join(" · ");
}

/** Enough to recognise an edit by: the lines that only it has, and then those that only the original has. */
function changedLines(content: string, original: string): string {
  const only = (text: string, other: string, sign: string): string[] => {
    const theirs = new Set(other.split("\n"));
    const lines = text.split("\n").filter((line) => line.trim() !== "" && !theirs.has(line));
    return lines.map((line) => `${sign} ${line}`);
  };
  const lines = [...only(content, original, "+"), ...only(original, content, "−")];
  const more = lines.length > LINES_SHOWN ? [`and ${lines.length - LINES_SHOWN} more lines`] : [];
  return [...lines.slice(0, LINES_SHOWN), ...more].join("\n") || "Lines were moved, repeated or left blank.";
}

function Changes({ edit, original }: { edit: Draft; original: Inputs }): ReactNode {
  const settings = settingsOf(edit);
  return (
    <>
      {settings && <code className={styles.settings}>{settings}</code>}
      {Object.entries(edit.files).map(([name, content]) => (
        <figure key={name}>
          <figcaption>{name}</figcaption>
          <pre tabIndex={0}>
            {changedLines(content, original.files.find((file) => file.name === name)?.content ?? "")}
          </pre>
        </figure>
      ))}
    </>
  );
}

function EarlierEditsDialog({ draft, onClose }: { draft: DraftState; onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const restore = (name: string): void => {
    close();
    draft.restoreEarlierEdit(name);
  };
  const discard = (name: string): void => {
    if (window.confirm("Discard this edit? It cannot be brought back.")) draft.discard(name);
  };
  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-labelledby={heading}
      onClose={onClose}
      // Escape closes this, and not the full screen behind it as well.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <strong id={heading}>Earlier edits</strong>
        <button type="button" className="control" onClick={close}>
          Close
        </button>
      </header>
      <ul>
        {draft.earlier.map(({ name, at, draft: edit }) => (
          <li key={name}>
            <div className={styles.heading}>
              <span>{at === undefined ? "Set aside earlier" : `Set aside ${formatDate(at)}`}</span>
              <button type="button" className="quiet" onClick={() => discard(name)}>
                Discard
              </button>
              <button type="button" className="control" onClick={() => restore(name)}>
                Restore
              </button>
            </div>
            <Changes edit={edit} original={draft.original} />
          </li>
        ))}
      </ul>
      <p>
        {draft.earlier.length === 0
          ? "There are no earlier edits left."
          : "Each is kept until you discard it. When you restore one, the edit in the editor joins this list."}
      </p>
    </dialog>
  );
}

export function EarlierEdits({ draft }: { draft: DraftState }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      {draft.earlier.length > 0 && (
        <button type="button" className="control" aria-haspopup="dialog" onClick={() => setOpen(true)}>
          Earlier edits ({draft.earlier.length})
        </button>
      )}
      {open && <EarlierEditsDialog draft={draft} onClose={() => setOpen(false)} />}
    </>
  );
}
