// Lists each published saving beside ours, with the reason for any difference.
import type { ReactNode } from "react";
import styles from "./DoesItHold.module.css";
import { formatPercent, type PublishedRow, type Saving, toolchainsIn } from "./savings";
import { TechniqueLink } from "./TechniqueLink";

function describeSaving({ saving, low, high, verdict }: Saving): string {
  const numbers = `${formatPercent(saving)} (${formatPercent(low)} to ${formatPercent(high)})`;
  return verdict === "faster" ? numbers : `${numbers}, ${verdict}`;
}

export function SavingsTable({ rows }: { rows: PublishedRow[] }): ReactNode {
  const toolchains = toolchainsIn(rows);
  return (
    <div className={styles.table} role="group" aria-label="The same as a table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {["Technique", "Published", ...toolchains, "Why"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.technique + row.by}>
              <th scope="row">
                <TechniqueLink row={row} />
              </th>
              <td>{formatPercent(row.saving)}</td>
              {toolchains.map((id) => {
                const saving = row.ours.find(({ toolchain }) => toolchain === id);
                return <td key={id}>{saving && describeSaving(saving)}</td>;
              })}
              <td>{row.why}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
