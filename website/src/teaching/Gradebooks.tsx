// Offers the gradebook in each format, and says where the file for Moodle differs from the others.
import { MOODLE_MOST_POINTS } from "@runner/protocol/gradebooks";
import type { Dashboard } from "@runner/protocol/teaching";
import { type ReactNode, useState } from "react";
import { API } from "../api/session";
import { countOf } from "./countOf";
import { RosterImport } from "./RosterImport";
import styles from "./Teaching.module.css";

const MOST_NAMED = 5;

interface Props {
  dashboard: Dashboard;
  /** The class's path in the API. */
  classPath: string;
  /** Fetches the dashboard again. */
  reload: () => void;
}

/** Only a roster can tell us which addresses Moodle knows, so a class without one is asked for Moodle's list first. */
function MoodleRosterPrompt({ classPath, reload }: Pick<Props, "classPath" | "reload">): ReactNode {
  return (
    <section className={styles.card} aria-label="Moodle's list of participants">
      <h3>First, give us Moodle’s list of participants</h3>
      <p className="aside">
        Your students typed their own emails, and Moodle refuses a whole file if it does not know one of them. In
        Moodle, choose Grades, then Export, and download a plain text file. That file becomes this class’s roster.
      </p>
      <RosterImport classPath={classPath} onImported={reload} />
      <p className="aside">
        If you are sure that Moodle knows every address,{" "}
        <a className="inline-link" href={`${API}${classPath}/gradebook.csv?format=moodle`}>
          download the grades as they are
        </a>
        .
      </p>
    </section>
  );
}

export function Gradebooks({ dashboard, classPath, reload }: Props): ReactNode {
  const [wantsMoodle, setWantsMoodle] = useState(false);
  const gradebookUrl = `${API}${classPath}/gradebook.csv`;
  const offRoster = dashboard.students.filter((student) => student.offRoster);
  const offRosterNames = offRoster.slice(0, MOST_NAMED).map(({ name, email }) => `${name} (${email})`);
  if (offRoster.length > MOST_NAMED) offRosterNames.push(`and ${offRoster.length - MOST_NAMED} more`);
  const scaledAssignments = dashboard.assignments.filter(({ points }) => points > MOODLE_MOST_POINTS);
  return (
    <>
      <div className="line">
        <strong>Gradebook</strong>
        <a className="control" href={`${gradebookUrl}?format=plain`}>
          CSV
        </a>
        <a className="control" href={`${gradebookUrl}?format=canvas`}>
          For Canvas
        </a>
        {dashboard.hasRoster ? (
          <a className="control" href={`${gradebookUrl}?format=moodle`}>
            For Moodle
          </a>
        ) : (
          <button
            type="button"
            className="control"
            aria-expanded={wantsMoodle}
            onClick={() => setWantsMoodle(!wantsMoodle)}
          >
            For Moodle
          </button>
        )}
      </div>
      {wantsMoodle && !dashboard.hasRoster && <MoodleRosterPrompt classPath={classPath} reload={reload} />}
      {wantsMoodle && dashboard.hasRoster && (
        <p role="status">The roster is in. Press For Moodle to download the grades.</p>
      )}
      {offRoster.length > 0 && (
        <p className="aside">
          Moodle refuses a whole file if it does not know one address. So its file leaves out the{" "}
          {countOf(offRoster.length, "student")} not on your roster: {offRosterNames.join(", ")}. Import{" "}
          <a className="inline-link" href={`${gradebookUrl}?format=moodle&students=off-roster`}>
            their grades for Moodle
          </a>{" "}
          separately.
        </p>
      )}
      {scaledAssignments.length > 0 && (
        <p className="aside">
          Moodle refuses a grade above {MOODLE_MOST_POINTS} for a new item, so its file has percentages for{" "}
          {scaledAssignments.map(({ title }) => title).join(", ")}.
        </p>
      )}
    </>
  );
}
