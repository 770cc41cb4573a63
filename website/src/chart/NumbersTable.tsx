// A table of figures, such as those behind a chart. The first row has the headings, and the others start with a name.
import type { TextTable } from "@runner/charts/textTables";
import type { ReactNode } from "react";
import styles from "./NumbersTable.module.css";

export function TableHead({ headings }: { headings: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {headings.map((heading, column) => (
          <th key={column} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function NumbersTable({ cells: [headings, ...rows] }: { cells: TextTable }): ReactNode {
  if (!headings || rows.length === 0) return null;
  return (
    <table className={styles.numbers}>
      <TableHead headings={headings} />
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
