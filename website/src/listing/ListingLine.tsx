import type { DisplayLine } from "@runner/assembly/displayLines";
import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import styles from "./Listing.module.css";

interface Props {
  line: DisplayLine;
  before: DisplayLine | undefined;
  change: "removed" | "added" | undefined;
  active: boolean;
  lit: boolean;
  noted: boolean;
  onHover: () => void;
  onChoose: () => void;
  onFollow: () => void;
}

export function Cell({ line, before, change, active, lit, noted, onHover, onChoose, onFollow }: Props): ReactNode {
  const { kind, text, sourceLine, depth, timed, targetLabel: label, comment } = line;
  const [, mnemonic, rest = ""] = (kind === "instruction" && /^(\S+)(.*)$/.exec(text)) || ["", "", text];
  const [head, tail] = label
    ? [rest.slice(0, rest.indexOf(label)), rest.slice(rest.indexOf(label) + label.length)]
    : [rest, ""];
  const opensLoop = depth > (before?.depth ?? 0);
  return (
    <div
      className={clsx(styles.cell, change && styles[change], lit && styles.lit)}
      data-kind={kind}
      data-timed={timed || undefined}
      data-active={active || undefined}
      data-lit={lit || undefined}
      onMouseMove={onHover}
      onClick={onChoose}
    >
      <span className={styles.number}>{sourceLine}</span>
      <b>{change && (change === "removed" ? "−" : "+")}</b>
      <span className={styles.loops} style={{ "--depth": Math.min(depth, 3) } as CSSProperties} />
      <span className={styles.text}>
        {mnemonic && <em>{mnemonic}</em>}
        {head}
        {label && (
          <u
            onClick={(event) => {
              event.stopPropagation();
              onFollow();
            }}
          >
            {label}
          </u>
        )}
        {tail}
        {comment && <small>; {comment}</small>}
      </span>
      {opensLoop && <small className={styles.tag}>{timed && !before?.timed ? "timed loop" : "loop"}</small>}
      {noted && <small className={styles.tag}>note</small>}
    </div>
  );
}
