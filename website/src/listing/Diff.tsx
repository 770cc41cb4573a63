import { diffListings, type DiffRow } from "@runner/assembly/diff";
import { isLabel } from "@runner/assembly/native";
import type { ListingLine } from "@runner/protocol/results";
import clsx from "clsx";
import { Fragment, type ReactNode, useMemo } from "react";
import styles from "./Listing.module.css";

/** Beyond this a page slows down, and nobody is reading. */
const MOST_ROWS = 2000;

interface CellProps {
  line: ListingLine | undefined;
  side: "left" | "right";
  changed: boolean;
  /** Where it goes when the two sides are shown as one column. */
  order: number;
}

function Cell({ line, side, changed, order }: CellProps): ReactNode {
  const style = { "--order": order } as React.CSSProperties;
  if (!line) return <div className={styles.gap} />;
  const [, mnemonic, operands] = /^(\S*)(.*)$/.exec(line.text) ?? [];
  const change = side === "left" ? styles.removed : styles.added;
  return (
    <div className={clsx(styles.cell, changed ? change : side === "right" && styles.repeat)} style={style}>
      <span className={styles.number} title={line.sourceLine ? `From line ${line.sourceLine}` : undefined}>
        {line.sourceLine}
      </span>
      <b>{changed && (side === "left" ? "−" : "+")}</b>
      {isLabel(line.text) ? (
        <span className={styles.label}>{line.text}</span>
      ) : (
        <span className={styles.instruction}>
          <em>{mnemonic}</em>
          {operands}
        </span>
      )}
    </div>
  );
}

/** Numbers each run of changed or unchanged rows, so that in one column a run's removals come before its additions. */
function withBlocks(rows: DiffRow[]): (DiffRow & { block: number })[] {
  let block = 0;
  return rows.map((row, index) => ({ ...row, block: row.changed === rows[index - 1]?.changed ? block : (block += 2) }));
}

export function Diff({ left, right }: { left: ListingLine[]; right: ListingLine[] | undefined }): ReactNode {
  const rows = useMemo(() => withBlocks(diffListings(left, right ?? left)), [left, right]);
  return (
    <>
      {right && rows.every(({ changed }) => !changed) && (
        <p className={styles.empty}>These two are the same, instruction for instruction.</p>
      )}
      <div className={clsx(styles.rows, right && styles.paired)}>
        {rows.slice(0, MOST_ROWS).map(({ changed, block, ...row }, index) => (
          <Fragment key={index}>
            <Cell line={row.left} side="left" changed={changed} order={block} />
            {right && <Cell line={row.right} side="right" changed={changed} order={block + 1} />}
          </Fragment>
        ))}
      </div>
      {rows.length > MOST_ROWS && <p className={styles.empty}>{rows.length - MOST_ROWS} more rows are not shown.</p>}
    </>
  );
}
