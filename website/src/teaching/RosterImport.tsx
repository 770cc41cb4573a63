// Takes a roster's file, previews it, and imports it.
import type { MouseEvent, ReactNode } from "react";
import { ActionButton } from "../forms/ActionButton";
import { ProblemMessage } from "../forms/ProblemMessage";
import { countOf } from "./countOf";
import { RosterPreview } from "./RosterPreview";
import { RosterQuestion } from "./RosterQuestion";
import styles from "./Teaching.module.css";
import { useRosterImport } from "./useRosterImport";

/** Without this, choosing the same file again would not count as a change. */
function forgetChosenFile({ currentTarget }: MouseEvent<HTMLInputElement>): void {
  currentTarget.value = "";
}

export function RosterImport({ classPath, onImported }: { classPath: string; onImported: () => void }): ReactNode {
  const roster = useRosterImport(classPath, onImported);
  const { report, importedRows } = roster;
  const canImport = report !== undefined && report.rows.length > 0 && !report.undecided && !roster.busy;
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
          if (file) roster.previewFile(file);
        }}
        onClick={forgetChosenFile}
      />
      <ProblemMessage>{roster.problem}</ProblemMessage>
      {importedRows !== undefined && <p role="status">Imported {countOf(importedRows, "row")}.</p>}
      {report && (
        <div className={styles.card}>
          <RosterQuestion report={report} onChoose={roster.previewWith} />
          <RosterPreview report={report} />
          <div className="line">
            {report.undecided && <span className="aside">Answer the question above to import these rows.</span>}
            {canImport && (
              <ActionButton className="control primary" onClick={roster.importRows}>
                Import {countOf(report.rows.length, "row")}
              </ActionButton>
            )}
            <button type="button" className="control" onClick={roster.cancel}>
              Cancel
            </button>
          </div>
        </div>
      )}
    </>
  );
}
