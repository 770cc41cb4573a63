// Previews a roster's file, asks what the file leaves open, and imports it.
import { CODE_PAGES, type RosterChoices, type RosterReport } from "@runner/protocol/teaching";
import { type ReactNode, useRef, useState } from "react";
import { api } from "../api/client";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import { SelectField } from "../forms/fields";
import { ProblemMessage } from "../forms/ProblemMessage";
import { useAsyncAction } from "../forms/useAsyncAction";
import { counted, type Teaching } from "./teaching";
import styles from "./Teaching.module.css";
import { usePaged } from "./usePaged";

const STATES = {
  new: "Will be invited",
  invited: "Invited already",
  member: "In the class",
  removed: "Removed, and stays out",
};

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
            <td>{STATES[state]}</td>
          </tr>
        ))}
      </DataTable>
      {pager}
    </>
  );
}

interface QuestionProps {
  report: RosterReport;
  onChoose: (choices: RosterChoices) => void;
}

/** Nothing is selected for a guess that could be wrong, so that nobody imports it without looking. */
function Question({ report: { spellings, sheets, readWith, undecided }, onChoose }: QuestionProps): ReactNode {
  const unchosen = undecided && (
    <option value="" disabled>
      Choose one
    </option>
  );
  if (sheets.length > 1) {
    return (
      <div className={styles.question}>
        <SelectField
          label="Which sheet has the class?"
          defaultValue={undecided ? "" : readWith.sheet}
          onChange={({ target }) => onChoose({ sheet: target.value })}
        >
          {unchosen}
          {sheets.map((sheet) => (
            <option key={sheet} value={sheet}>
              {sheet}
            </option>
          ))}
        </SelectField>
      </div>
    );
  }
  if (spellings.length === 0) return null;
  return (
    <div className={styles.question}>
      <SelectField
        label="Which spelling is right?"
        defaultValue={undecided ? "" : readWith.encoding}
        onChange={({ target }) => onChoose({ encoding: target.value as RosterChoices["encoding"] })}
      >
        {unchosen}
        {spellings.map(({ encoding, sample }) => (
          <option key={encoding} value={encoding}>
            {sample} ({CODE_PAGES[encoding]}, {encoding})
          </option>
        ))}
      </SelectField>
      <p className="aside">
        This file does not say how its letters are encoded. If no spelling is right, save the list as .xlsx or as CSV
        UTF-8, and choose that file.
      </p>
    </div>
  );
}

const queryOf = (choices: RosterChoices): URLSearchParams => new URLSearchParams(choices as Record<string, string>);

export function RosterImport({ path, reload }: Pick<Teaching, "path" | "reload">): ReactNode {
  const [chosen, setChosen] = useState<{ bytes: Blob; report: RosterReport }>();
  const [news, setNews] = useState("");
  const { busy, problem, run } = useAsyncAction();
  const latest = useRef(0);
  const preview = async (bytes: Blob, choices: RosterChoices): Promise<void> => {
    const asked = ++latest.current;
    try {
      const report = await api<RosterReport>("POST", `${path}/roster?preview=true&${queryOf(choices)}`, bytes);
      if (asked === latest.current) setChosen({ bytes, report });
    } catch (error) {
      // The rows on show would not be those of the choice on show.
      if (asked === latest.current) setChosen(undefined);
      throw error;
    }
  };
  const open = async (file: File): Promise<void> => {
    setChosen(undefined);
    setNews("");
    // What is imported is what was previewed, even if the file is saved again meanwhile.
    await preview(new Blob([await file.arrayBuffer()]), {});
  };
  const cancel = (): void => {
    latest.current += 1;
    setChosen(undefined);
  };
  const apply = async (bytes: Blob, { readWith }: RosterReport): Promise<void> => {
    const { rows } = await api<RosterReport>("POST", `${path}/roster?${queryOf(readWith)}`, bytes);
    setChosen(undefined);
    setNews(`Imported ${counted(rows.length, "row")}.`);
    reload();
  };
  return (
    <>
      <p className="aside">
        A CSV or .xlsx file with a column of emails, such as a registry’s list or an export from Canvas or Moodle. You
        see a preview first.
      </p>
      <input
        type="file"
        className={styles.file}
        aria-label="Roster file"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) run(() => open(file));
        }}
        onClick={({ currentTarget }) => void (currentTarget.value = "")}
      />
      <ProblemMessage>{problem}</ProblemMessage>
      {news && <p role="status">{news}</p>}
      {chosen && (
        <div className={styles.card}>
          <Question report={chosen.report} onChoose={(choices) => run(() => preview(chosen.bytes, choices))} />
          <Preview report={chosen.report} />
          <div className="line">
            {chosen.report.undecided && <span className="aside">Answer the question above to import these rows.</span>}
            {chosen.report.rows.length > 0 && !chosen.report.undecided && !busy && (
              <ActionButton className="control primary" onClick={() => apply(chosen.bytes, chosen.report)}>
                Import {counted(chosen.report.rows.length, "row")}
              </ActionButton>
            )}
            <button type="button" className="control" onClick={cancel}>
              Cancel
            </button>
          </div>
        </div>
      )}
    </>
  );
}
