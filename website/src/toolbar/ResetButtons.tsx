// The buttons that take the code back to the lesson's, or to an earlier edit.
import { type ReactNode, useState } from "react";
import type { DraftState } from "../snippet/useDraft";
import { EarlierEditsDialog } from "./EarlierEditsDialog";

export function ResetButtons({ draft }: { draft: DraftState }): ReactNode {
  const [dialogIsOpen, setDialogIsOpen] = useState(false);
  const [latestEdit] = draft.earlierEdits;
  return (
    <>
      {latestEdit && (
        <button type="button" className="control" aria-haspopup="dialog" onClick={() => setDialogIsOpen(true)}>
          Earlier edits ({draft.earlierEdits.length})
        </button>
      )}
      {dialogIsOpen && <EarlierEditsDialog draft={draft} onClose={() => setDialogIsOpen(false)} />}
      {latestEdit && (
        <button type="button" className="control" onClick={() => draft.restoreEarlierEdit(latestEdit.name)}>
          {draft.edited ? "Swap with earlier edit" : "Undo reset"}
        </button>
      )}
      <button type="button" className="control" disabled={!draft.edited} onClick={draft.reset}>
        Reset
      </button>
    </>
  );
}
