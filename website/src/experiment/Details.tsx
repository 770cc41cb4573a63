import { judgeClaims } from "@runner/assembly/evidence";
import { LANGUAGES } from "@runner/protocol/languages";
import type { BenchResult } from "@runner/protocol/results";
import clsx from "clsx";
import type { ReactNode } from "react";
import { ListingPane } from "../listing/ListingPane";
import { type Tab, Tabs } from "../Tabs";
import { Claims } from "./Claims";
import styles from "./Details.module.css";
import type { Embed, EmbeddedEdition } from "./embed";
import { Numbers } from "./Numbers";
import { Provenance } from "./Provenance";
import { recordedResults, type Shown } from "./shown";
import type { Attempt } from "./useRun";
import { Why } from "./Why";

interface Props {
  embed: Embed;
  edition: EmbeddedEdition;
  shown: Shown | undefined;
  attempt: Attempt | undefined;
  covered: boolean;
  /** What the charts show. */
  result: BenchResult | undefined;
  onSimulate: (() => void) | undefined;
  history: ReactNode;
}

/** The evidence behind a result: its listing, numbers, costs, claims and output, and the runs before it. */
export function Details({ embed, edition, shown, attempt, covered, result, onSimulate, history }: Props): ReactNode {
  const asm = shown?.asm?.status === "ok" ? shown.asm : undefined;
  const recorded = shown && !shown.recording ? recordedResults(edition, shown.inputs.toolchain)?.asm : undefined;
  const findings = shown ? judgeClaims(edition.claims, { ...shown.inputs, asm, bench: shown.bench }) : [];
  const held = findings.filter(({ refutation }) => refutation === undefined).length;
  const output = attempt?.output || shown?.bench?.output;
  const empty = (text: string): ReactNode => <p className={styles.footnote}>{text}</p>;

  const tabs: Tab[] = [
    {
      name: LANGUAGES[edition.language].listing,
      content:
        covered && embed.kind === "assembly" ? (
          empty("Make or skip your prediction above to see this.")
        ) : asm ? (
          <ListingPane functions={asm.functions} recorded={recorded?.functions ?? []} compared={edition.diff} />
        ) : (
          empty(shown?.asm?.message ?? "Run the code to see what it compiles to.")
        ),
    },
    ...(result ? [{ name: "Numbers", locked: covered, content: <Numbers result={result} /> }] : []),
    ...(result && embed.kind === "benchmark"
      ? [{ name: "Why", locked: covered, content: <Why result={result} onSimulate={onSimulate} /> }]
      : []),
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
    ...(history ? [{ name: "History", locked: covered, content: history }] : []),
  ];
  return (
    <div className={clsx(styles.details, shown?.stale && styles.stale)}>
      {embed.kind === "assembly" && shown && <Provenance shown={shown} />}
      <Tabs label="Details" tabs={tabs} aside={shown?.stale && embed.kind !== "assembly" ? "Stale" : ""} />
    </div>
  );
}
