// Offers the gradebook in each format, and says where the file for Moodle differs from the others.
import { MOODLE_MOST_POINTS } from "@runner/protocol/gradebooks";
import type { Dashboard } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { API } from "../account/session";
import { counted } from "./teaching";

const FORMATS = { plain: "CSV", canvas: "For Canvas", moodle: "For Moodle" };
const MOST_NAMED = 5;

export function Gradebooks({ dashboard, path }: { dashboard: Dashboard; path: string }): ReactNode {
  const file = `${API}${path}/gradebook.csv`;
  const offRoster = dashboard.students.filter((student) => student.offRoster);
  const named = offRoster.slice(0, MOST_NAMED).map(({ name, email }) => `${name} (${email})`);
  if (offRoster.length > MOST_NAMED) named.push(`and ${offRoster.length - MOST_NAMED} more`);
  const scaled = dashboard.assignments.filter(({ points }) => points > MOODLE_MOST_POINTS);
  return (
    <>
      <div className="line">
        <strong>Gradebook</strong>
        {Object.entries(FORMATS).map(([format, title]) => (
          <a key={format} className="control" href={`${file}?format=${format}`}>
            {title}
          </a>
        ))}
      </div>
      {offRoster.length > 0 && (
        <p className="aside">
          Moodle refuses a whole file if it does not know one address. So its file leaves out the{" "}
          {counted(offRoster.length, "student")} not on your roster: {named.join(", ")}. Import{" "}
          <a className="inline-link" href={`${file}?format=moodle&students=off-roster`}>
            their grades for Moodle
          </a>{" "}
          separately.
        </p>
      )}
      {scaled.length > 0 && (
        <p className="aside">
          Moodle refuses a grade above {MOODLE_MOST_POINTS} for a new item, so its file has percentages for{" "}
          {scaled.map(({ title }) => title).join(", ")}.
        </p>
      )}
    </>
  );
}
