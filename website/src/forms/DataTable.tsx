import clsx from "clsx";
import type { ReactNode } from "react";
import styles from "./DataTable.module.css";

interface Props {
  label: string;
  headings: ReactNode[];
  /** For many narrow columns: their headings stand upright, and the first column stays in view. */
  dense?: boolean;
  children: ReactNode;
}

/** A table that scrolls by itself where it is too wide. */
export function DataTable({ label, headings, dense, children }: Props): ReactNode {
  return (
    <div className={clsx(styles.scroller, dense && styles.dense)} role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading, at) =>
              heading ? (
                <th key={at} scope="col">
                  <span>{heading}</span>
                </th>
              ) : (
                <td key={at} />
              ),
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
