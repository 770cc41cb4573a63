// Shows what importing a roster would do: how its columns were read, the rows that are left out, and the rest.
import type { RosterReport } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { DataTable } from "../forms/DataTable";
import { countOf } from "./countOf";
import { Pager } from "./Pager";
import styles from "./Teaching.module.css";
import { usePeopleList } from "./usePeopleList";

const STATE_LABELS = {
  new: "Will be invited",
  invited: "Invited already",
  member: "In the class",
  removed: "Removed, and stays out",
};

export function RosterPreview({ report: { columns, rows, problems } }: { report: RosterReport }): ReactNode {
  const { shown, paging } = usePeopleList(rows);
  return (
    <>
      <p className="aside">Columns: {columns.map(({ heading, readAs }) => `“${heading}” as ${readAs}`).join(", ")}.</p>
      {problems.length > 0 && (
        <div role="alert">
          <strong className="problem">{countOf(problems.length, "row")} will be left out:</strong>
          <ul className={styles.comments} tabIndex={0}>
            {problems.map(({ line, text, problem }) => (
              <li key={line}>
                Line {line}: {problem} <code>{text}</code>
              </li>
            ))}
          </ul>
        </div>
      )}
      <DataTable
        label="Preview of the roster"
        headings={["Name", "Email", "Student number", "Section", "Line", "State"]}
      >
        {shown.map(({ line, name, email, formerEmail, number, section, state }) => (
          <tr key={line}>
            <td>{name}</td>
            <td>
              {email}
              {formerEmail && <small>Corrects {formerEmail}</small>}
            </td>
            <td>{number}</td>
            <td>{section}</td>
            <td>{line}</td>
            <td>{STATE_LABELS[state]}</td>
          </tr>
        ))}
      </DataTable>
      <Pager {...paging} />
    </>
  );
}
