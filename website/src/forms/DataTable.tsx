// A table with column headings, which scrolls sideways by itself where it is too wide.
import clsx from "clsx";
import type { ReactNode } from "react";
import styles from "./DataTable.module.css";

interface Props {
  label: string;
  /** An empty heading is for a column that needs none, such as one of buttons. */
  headings: ReactNode[];
  /** For many narrow columns: their headings stand upright, and the first column stays in view. */
  dense?: boolean;
  /** The rows. */
  children: ReactNode;
}

export function DataTable({ label, headings, dense, children }: Props): ReactNode {
  return (
    <div className={clsx(styles.scroller, dense && styles.dense)} role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading, index) =>
              heading ? (
                <th key={index} scope="col">
                  <span>{heading}</span>
                </th>
              ) : (
                <td key={index} />
              ),
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
