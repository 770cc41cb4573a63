// The body of the page "Does it hold?": each published saving beside ours, as a chart and as a table.
import clsx from "clsx";
import type { ReactNode } from "react";
import styles from "./DoesItHold.module.css";
import type { PublishedRow } from "./savings";
import { SavingsChart } from "./SavingsChart";
import { SavingsTable } from "./SavingsTable";

export function DoesItHold({ rows }: { rows: PublishedRow[] }): ReactNode {
  return (
    <div className={clsx("wide", styles.page)}>
      <SavingsChart rows={rows} />
      <SavingsTable rows={rows} />
    </div>
  );
}
