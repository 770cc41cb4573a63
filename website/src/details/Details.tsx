import type { ExperimentSpec } from "@runner/protocol/experiments";
import type { BenchResult } from "@runner/protocol/results";
import clsx from "clsx";
import type { ReactNode } from "react";
import { type Tab, Tabs } from "../ui/Tabs";
import { Claims } from "./ClaimsTab";
import styles from "./Details.module.css";
import type { EditionData } from "../snippet/experimentData";
import { findingsOf } from "./checkClaims";
import { Numbers } from "./NumbersTab";
import { Provenance } from "../results/Provenance";
import type { Shown } from "../runs/displayedRun";
import type { Attempt, Sanitized } from "../runs/useRun";
import { Why } from "./CostsTab";

interface Props {
  kind: ExperimentSpec["kind"];
  listingName: string;
  listing: ReactNode;
  edition: EditionData;
  shown: Shown | undefined;
  outcome: Attempt | undefined;
  sanitized: Sanitized | undefined;
  covered: boolean;
  /** What the charts show. */
  result: BenchResult | undefined;
  onSimulate: (() => void) | undefined;
  /** Each of these is a tab, if it is given. */
  profile: ReactNode;
  sanitizers: ReactNode;
  history: ReactNode;
}

/** The evidence behind a result: its listing, numbers, costs, claims and output, and the runs before it. */
export function Details({
  kind,
  listingName,
  listing,
  edition,
  shown,
  outcome,
  sanitized,
  covered,
  result,
  onSimulate,
  profile,
  sanitizers,
  history,
}: Props): ReactNode {
  const findings = shown ? findingsOf(edition, shown, sanitized) : [];
  const held = findings.filter(({ refutation }) => refutation === undefined).length;
  const output = outcome?.output || shown?.bench?.output;
  const empty = (text: string): ReactNode => <p className={styles.footnote}>{text}</p>;

  const tabs: Tab[] = [
    {
      name: listingName,
      fills: true,
      content: covered && kind === "assembly" ? empty("Make or skip your prediction above to see this.") : listing,
    },
    ...(result ? [{ name: "Numbers", locked: covered, content: <Numbers result={result} /> }] : []),
    ...(result && kind === "benchmark"
      ? [{ name: "Why", locked: covered, content: <Why result={result} onSimulate={onSimulate} /> }]
      : []),
    ...(profile ? [{ name: "Profile", locked: covered, content: profile }] : []),
    ...(findings.length > 0
      ? [
          {
            name: "Claims",
            locked: covered,
            note: covered ? "" : `${held}/${findings.length}`,
            content: <Claims findings={findings} />,
          },
        ]
      : []),
    {
      name: "Output",
      note: output ? "●" : "",
      content: output ? <pre className={styles.output}>{output}</pre> : empty("Nothing was printed."),
    },
    ...(sanitizers ? [{ name: "Sanitizers", locked: covered, content: sanitizers }] : []),
    ...(history ? [{ name: "History", locked: covered, content: history }] : []),
  ];
  const opens = ({ name }: Tab): number => Number(name.toLowerCase() === edition.opens);
  tabs.sort((a, b) => opens(b) - opens(a));
  return (
    <div className={clsx(styles.details, shown?.stale && styles.stale)}>
      {kind === "assembly" && shown?.recording && !shown.stale && <Provenance shown={shown} />}
      <Tabs label="Details" tabs={tabs} aside={shown?.stale && kind !== "assembly" ? "Stale" : ""} />
    </div>
  );
}
