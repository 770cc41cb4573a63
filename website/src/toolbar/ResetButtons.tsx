// The buttons that take the code back to the lesson's, or to an earlier edit.
import type { ReactNode } from "react";
import type { DraftState } from "../snippet/useDraft";
import { EarlierEdits } from "./EarlierEdits";

export function ResetButtons({ draft }: { draft: DraftState }): ReactNode {
  const [latest] = draft.earlier;
  return (
    <>
      <EarlierEdits draft={draft} />
      {latest && (
        <button type="button" className="control" onClick={() => draft.restoreEarlierEdit(latest.name)}>
          {draft.edited ? "Swap with earlier edit" : "Undo reset"}
        </button>
      )}
      <button type="button" className="control" disabled={!draft.edited} onClick={draft.reset}>
        Reset
      </button>
    </>
  );
}
