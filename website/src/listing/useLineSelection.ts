// Holds the selected line of a listing, and moves it with the mouse, with the keys and along jumps.
import { type KeyboardEvent, useState } from "react";
import type { LinkedLineStore } from "../editor/linkedLine";
import type { LinePosition, RowLayout } from "./columns";
import type { VisibleRows } from "./useVisibleRows";

const ROWS_BY_KEY: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -12,
  PageDown: 12,
  Home: -Infinity,
  End: Infinity,
};

interface LineSelection {
  selected: LinePosition | undefined;
  /** Selects a line that the mouse is passing over, so nothing scrolls. */
  hover: (position: LinePosition) => void;
  /** Selects a line, and scrolls both the listing and the editor to it. */
  select: (position: LinePosition) => void;
  /** Selects the label that this line jumps to. */
  followJump: (from: LinePosition) => void;
  /** Goes back to the last jump that was followed. Undefined if there is none. */
  goBack: (() => void) | undefined;
  onKeyDown: (event: KeyboardEvent) => void;
}

export function useLineSelection(
  layout: RowLayout,
  visibleRows: VisibleRows,
  linkedLine: LinkedLineStore,
): LineSelection {
  const [selected, setSelected] = useState<LinePosition>();
  const [jumpsFollowed, setJumpsFollowed] = useState<LinePosition[]>([]);

  const moveTo = (position: LinePosition | undefined, follow: boolean): void => {
    if (!position || !layout.lineAt(position)) return;
    setSelected(position);
    const source = layout.sourceOf(position);
    linkedLine.set(source && { ...source, from: "listing", follow });
    if (follow) visibleRows.scrollIntoView(layout.rowOf(position));
  };
  const hover = (position: LinePosition): void => moveTo(position, false);
  const select = (position: LinePosition | undefined): void => moveTo(position, true);

  const followJump = (from: LinePosition | undefined): void => {
    const target = layout.lineAt(from)?.target;
    if (!from || target === undefined) return;
    setJumpsFollowed([...jumpsFollowed, from]);
    select({ column: from.column, index: target });
  };
  const goBack = (): void => {
    select(jumpsFollowed.at(-1));
    setJumpsFollowed(jumpsFollowed.slice(0, -1));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    // With nothing selected, the Down arrow selects the first row in view.
    const row = selected ? layout.rowOf(selected) : visibleRows.firstWholeRow() - 1;
    const column = layout.sideBySide && selected ? selected.column : layout.mainColumn;
    const step = ROWS_BY_KEY[event.key];
    if (step) {
      const nextRow = Math.max(0, Math.min(layout.rows.length - 1, row + step));
      select(layout.anyPositionIn(nextRow, column));
    } else if (event.key === "ArrowLeft" && layout.sideBySide) {
      select(layout.positionIn(row, "left"));
    } else if (event.key === "ArrowRight" && layout.sideBySide) {
      select(layout.positionIn(row, "right"));
    } else if (event.key === "Enter") {
      followJump(selected);
    } else if (event.key === "Backspace") {
      goBack();
    } else {
      return;
    }
    event.preventDefault();
  };

  return { selected, hover, select, followJump, goBack: jumpsFollowed.length > 0 ? goBack : undefined, onKeyDown };
}
