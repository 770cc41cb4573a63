// Asks what a roster's file leaves open: which sheet of a workbook to read, or which encoding a CSV file is in.
import { CODE_PAGES, type RosterChoices, type RosterReport } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { SelectField } from "../forms/fields";
import styles from "./Teaching.module.css";

interface Props {
  report: RosterReport;
  onChoose: (choices: RosterChoices) => void;
}

/** Nothing is selected for a guess that could be wrong, so that nobody imports it without looking. */
export function RosterQuestion({ report: { spellings, sheets, readWith, undecided }, onChoose }: Props): ReactNode {
  const placeholder = undecided && (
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
          {placeholder}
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
        {placeholder}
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
