import { type DiffRow, unified as inOneColumn } from "@runner/assembly/diff";
import type { DisplayLine } from "@runner/assembly/displayLines";
import type { Note } from "@runner/protocol/experiments";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { useStore } from "../storage/store";
import { Cell } from "./ListingLine";
import { Explanation } from "./Explanation";
import styles from "./Listing.module.css";
import { fileOf, notesOn, type Side, type SideName, type Spot } from "./columns";
import { ROW_PX, useWindow } from "./useVisibleRows";
import type { LinkedLineStore } from "../editor/linkedLine";

interface Props {
  sides: { left: Side; right: Side | undefined };
  pairs: DiffRow[];
  unified: boolean;
  notes: Note[];
  linkedLine: LinkedLineStore;
}

const TWO_COLUMNS_PX = 600;
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -12,
  PageDown: 12,
  Home: -Infinity,
  End: Infinity,
};

/** One listing, or two as a diff, and what the chosen line means. */
export function Sheet({ sides, pairs, unified, notes, linkedLine }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { top, first, last, width, reveal } = useWindow(scroller);
  const columns = sides.right && !unified && (width === 0 || width >= TWO_COLUMNS_PX) ? 2 : 1;
  // In one column an unchanged line is drawn once, from the side that is in the editor.
  const main = sides.right?.linked && !sides.left.linked ? "right" : "left";
  const rows = useMemo(() => (columns === 1 ? inOneColumn(pairs, main) : pairs), [pairs, columns, main]);
  const [active, setActive] = useState<Spot>();
  const [trail, setTrail] = useState<Spot[]>([]);
  const pointing = useStore(linkedLine, undefined);

  const lineAt = (spot: Spot | undefined): DisplayLine | undefined => spot && sides[spot.side]?.lines[spot.at];
  const spotIn = (row: DiffRow | undefined, side: SideName): Spot | undefined =>
    row?.[side] === undefined ? undefined : { side, at: row[side] };
  const eitherIn = (row: DiffRow | undefined, side: SideName): Spot | undefined =>
    spotIn(row, side) ?? spotIn(row, side === "left" ? "right" : "left");
  const rowOf = ({ side, at }: Spot): number => rows.findIndex((row) => row[side] === at);
  const isLit = (spot: Spot | undefined): boolean => {
    const line = lineAt(spot);
    return Boolean(
      spot && line && sides[spot.side]?.linked && line.sourceLine === pointing?.line && fileOf(line) === pointing.file,
    );
  };

  const choose = (spot: Spot | undefined, follow: boolean): void => {
    const line = lineAt(spot);
    if (!spot || !line) return;
    setActive(spot);
    const linked = line.sourceLine !== null && sides[spot.side]?.linked;
    linkedLine.set(linked ? { file: fileOf(line), line: line.sourceLine ?? 0, from: "listing", follow } : undefined);
    if (follow) reveal(rowOf(spot));
  };
  const jump = (from: Spot | undefined): void => {
    const at = lineAt(from)?.target;
    if (!from || at === undefined) return;
    setTrail([...trail, from]);
    choose({ ...from, at }, true);
  };
  const back = (): void => {
    choose(trail.at(-1), true);
    setTrail(trail.slice(0, -1));
  };
  const onKey = (event: KeyboardEvent): void => {
    const { key } = event;
    const [row, side] = active
      ? [rowOf(active), active.side]
      : ([Math.ceil((scroller.current?.scrollTop ?? 0) / ROW_PX) - 1, main] as const);
    const step = STEPS[key];
    if (step)
      choose(eitherIn(rows[Math.max(0, Math.min(rows.length - 1, row + step))], columns === 1 ? main : side), true);
    else if (columns === 2 && /^Arrow(Left|Right)$/.test(key))
      choose(spotIn(rows[row], key === "ArrowLeft" ? "left" : "right"), true);
    else if (key === "Enter") jump(active);
    else if (key === "Backspace") back();
    else return;
    event.preventDefault();
  };

  const openOnTimedLoop = useEffectEvent(() => {
    reveal(
      rows.findIndex((row) => lineAt(eitherIn(row, main))?.timed),
      true,
    );
  });
  const visible = width > 0;
  useEffect(() => void (visible && openOnTimedLoop()), [visible]);
  const followCode = useEffectEvent(() => {
    const lit = rows.flatMap((row, at) => (isLit(spotIn(row, "left")) || isLit(spotIn(row, "right")) ? [at] : []));
    const row = lit.find((at) => lineAt(eitherIn(rows[at], main))?.depth) ?? lit[0];
    if (row !== undefined) reveal(row);
  });
  useEffect(() => void (pointing?.from === "code" && pointing.follow && followCode()), [pointing]);

  const cell = (spot: Spot | undefined, changed: boolean): ReactNode => {
    const line = lineAt(spot);
    if (!spot || !line) return <div />;
    const isActive = spot.side === active?.side && spot.at === active.at;
    return (
      <Cell
        line={line}
        before={lineAt({ ...spot, at: spot.at - 1 })}
        change={changed ? (spot.side === "left" ? "removed" : "added") : undefined}
        active={isActive}
        lit={isLit(spot)}
        noted={notesOn(line, notes).length > 0}
        onHover={() => isActive || choose(spot, false)}
        onChoose={() => choose(spot, true)}
        onFollow={() => jump(spot)}
      />
    );
  };
  const within =
    sides[main]?.lines[0]?.kind === "heading" && top > 0 && lineAt(eitherIn(rows[top + 1], main))?.owner.name;
  return (
    <>
      <div ref={scroller} className={styles.scroller} role="group" aria-label="Listing" tabIndex={0} onKeyDown={onKey}>
        {within && (
          <div className={styles.within} aria-hidden>
            <span>{within}</span>
          </div>
        )}
        <div style={{ height: rows.length * ROW_PX, paddingTop: Math.min(first, rows.length) * ROW_PX }}>
          {rows.slice(first, last).map((row, at) => (
            <div key={first + at} className={styles.row} data-columns={columns}>
              {cell(columns === 1 ? eitherIn(row, main) : spotIn(row, "left"), row.changed)}
              {columns === 2 && cell(spotIn(row, "right"), row.changed)}
            </div>
          ))}
        </div>
      </div>
      <Explanation
        line={lineAt(active)}
        instructionSet={sides[active?.side ?? "left"]?.instructionSet ?? "x86"}
        notes={notes}
        onBack={trail.length > 0 ? back : undefined}
      />
    </>
  );
}
