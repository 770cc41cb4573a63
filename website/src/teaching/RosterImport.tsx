import type { RosterReport } from "@runner/protocol/teaching";
import { type ReactNode, useState } from "react";
import { api } from "../account/api";
import { Action, Problem, useAttempt } from "../forms/Form";
import { Grid } from "../forms/Grid";
import styles from "./Teaching.module.css";
import { counted, type Teaching } from "./teaching";
import { usePaged } from "./usePaged";

const STATES = { new: "Will be invited", invited: "Invited already", member: "In the class" };

function Preview({ report: { columns, rows, problems } }: { report: RosterReport }): ReactNode {
  const { shown, pager } = usePaged(rows);
  return (
    <>
      <p className="aside">Columns: {columns.map(({ heading, readAs }) => `“${heading}” as ${readAs}`).join(", ")}.</p>
      {problems.length > 0 && (
        <div role="alert">
          <strong className="problem">{counted(problems.length, "row")} will be left out:</strong>
          <ul className={styles.comments} tabIndex={0}>
            {problems.map(({ line, text, problem }) => (
              <li key={line}>
                Line {line}: {problem} <code>{text}</code>
              </li>
            ))}
          </ul>
        </div>
      )}
      <Grid label="Preview of the roster" headings={["Name", "Email", "Student number", "Section", "Line", "State"]}>
        {shown.map(({ line, name, email, number, section, state }) => (
          <tr key={line}>
            {[name, email, number, section, line, STATES[state]].map((cell, at) => (
              <td key={at}>{cell}</td>
            ))}
          </tr>
        ))}
      </Grid>
      {pager}
    </>
  );
}

export function RosterImport({ path, reload }: Pick<Teaching, "path" | "reload">): ReactNode {
  const [chosen, setChosen] = useState<{ bytes: Blob; report: RosterReport }>();
  const [news, setNews] = useState("");
  const { problem, run } = useAttempt();
  const preview = (file: File): void =>
    run(async () => {
      setChosen(undefined);
      setNews("");
      // What is imported is what was previewed, even if the file is saved again meanwhile.
      const bytes = new Blob([await file.arrayBuffer()]);
      setChosen({ bytes, report: await api("POST", `${path}/roster?preview=true`, bytes) });
    });
  const apply = async (bytes: Blob): Promise<void> => {
    const { rows } = await api<RosterReport>("POST", `${path}/roster`, bytes);
    setChosen(undefined);
    setNews(`Imported ${counted(rows.length, "row")}.`);
    reload();
  };
  return (
    <>
      <p className="aside">
        A CSV file with a column of emails, such as a registry’s list or an export from Canvas or Moodle. You see a
        preview first.
      </p>
      <input
        type="file"
        className={styles.file}
        aria-label="Roster file"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) preview(file);
        }}
        onClick={({ currentTarget }) => void (currentTarget.value = "")}
      />
      <Problem>{problem}</Problem>
      {news && <p role="status">{news}</p>}
      {chosen && (
        <div className={styles.card}>
          <Preview report={chosen.report} />
          <div className="line">
            {chosen.report.rows.length > 0 && (
              <Action className="control primary" onClick={() => apply(chosen.bytes)}>
                Import {counted(chosen.report.rows.length, "row")}
              </Action>
            )}
            <button type="button" className="control" onClick={() => setChosen(undefined)}>
              Cancel
            </button>
          </div>
        </div>
      )}
    </>
  );
}
