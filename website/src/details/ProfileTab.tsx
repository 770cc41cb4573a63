import { formatShare, formatShareRange } from "@runner/charts/textTables";
import type { SourceFile } from "@runner/protocol/jobs";
import type { Profile, Share } from "@runner/protocol/profiles";
import { formatCount } from "@runner/protocol/wording/numbers";
import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import table from "../chart/NumbersTable.module.css";
import type { SourcePosition } from "../editor/CodePane";
import details from "./Details.module.css";
import styles from "./ProfileTab.module.css";

const ROWS = 8;

interface Props {
  profile: Profile | undefined;
  /** As they were when it was taken. */
  files: SourceFile[];
  onProfile: (() => void) | undefined;
  onJump: (jumpTarget: SourcePosition) => void;
}

function Headings({ names }: { names: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th key={name} scope="col">
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}

function Own({ share, of }: { share: Share; of: number }): ReactNode {
  return (
    <td className={styles.share} style={{ "--share": `${(100 * share.samples) / of}%` } as CSSProperties}>
      {formatShare(share, of)} <small>{formatShareRange(share)}</small>
    </td>
  );
}

/** Where the time went, by function and by line. */
export function ProfileView({ profile, files, onProfile, onJump }: Props): ReactNode {
  if (!profile) {
    return (
      <>
        <p className={details.footnote}>
          A profile interrupts the code hundreds of times, and notes which line it was on. It needs no hardware
          counters, and takes a few seconds more.
        </p>
        <p className={details.footnote}>
          <button type="button" className="control" onClick={onProfile}>
            Run and profile
          </button>
        </p>
      </>
    );
  }
  const { samples, functions, lines } = profile;
  const sources = new Map(files.map(({ name, content }) => [name, content.split("\n")]));
  const textOf = (file: string, line: number): string | undefined => sources.get(file)?.[line - 1]?.trim();
  return (
    <>
      <div className={styles.tables}>
        <table className={clsx(table.numbers, styles.functions)}>
          <Headings names={["Function", "Own time", "With callees"]} />
          <tbody>
            {functions.slice(0, ROWS).map(({ name, own, total }) => (
              <tr key={name}>
                <th scope="row" title={name}>
                  {name}
                </th>
                <Own share={own} of={samples} />
                <td>{formatShare(total, samples)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <table className={clsx(table.numbers, styles.lines)}>
          <Headings names={["Line", "Own time"]} />
          <tbody>
            {lines.slice(0, ROWS).map(({ file, line, own }) => (
              <tr key={`${file}:${line}`}>
                <th scope="row">
                  <button type="button" title={`${file}:${line}`} onClick={() => onJump({ file, line, column: 1 })}>
                    <u>{line}</u> {textOf(file, line)}
                  </button>
                </th>
                <Own share={own} of={samples} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className={details.footnote}>
        From {formatCount(samples)} samples of CPU time, with 95% intervals. Time in a library or the kernel counts for
        the line that called it. A benchmark&apos;s set-up is included, and time spent asleep is not.
      </p>
    </>
  );
}
