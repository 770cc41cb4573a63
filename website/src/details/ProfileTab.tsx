// The Profile tab: where the time went, by function and by line.
import { formatShare, formatShareRange } from "@runner/charts/textTables";
import type { SourceFile } from "@runner/protocol/jobs";
import type { Profile, Share } from "@runner/protocol/profiles";
import { formatCount } from "@runner/protocol/wording/numbers";
import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { TableHead } from "../chart/NumbersTable";
import tableStyles from "../chart/NumbersTable.module.css";
import type { SourcePosition } from "../editor/CodePane";
import { Footnote } from "./Footnote";
import styles from "./ProfileTab.module.css";

const ROWS_SHOWN = 8;

/** A share of the samples, with a bar of that length behind it. */
function ShareCell({ share, totalSamples }: { share: Share; totalSamples: number }): ReactNode {
  const barStyle = { "--share": `${(100 * share.samples) / totalSamples}%` } as CSSProperties;
  return (
    <td className={styles.share} style={barStyle}>
      {formatShare(share, totalSamples)} <small>{formatShareRange(share)}</small>
    </td>
  );
}

interface Props {
  profile: Profile | undefined;
  /** The files as they were when the profile was taken. */
  files: SourceFile[];
  onProfile: () => void;
  onJump: (position: SourcePosition) => void;
}

export function ProfileTab({ profile, files, onProfile, onJump }: Props): ReactNode {
  if (!profile) {
    return (
      <>
        <Footnote>
          A profile interrupts the code hundreds of times, and notes which line it was on. It needs no hardware
          counters, and takes a few seconds more.
        </Footnote>
        <Footnote>
          <button type="button" className="control" onClick={onProfile}>
            Run and profile
          </button>
        </Footnote>
      </>
    );
  }
  const { samples, functions, lines } = profile;
  const linesByFile = new Map(files.map(({ name, content }) => [name, content.split("\n")]));
  const sourceText = (file: string, line: number): string | undefined => linesByFile.get(file)?.[line - 1]?.trim();
  return (
    <>
      <div className={styles.tables}>
        <table className={clsx(tableStyles.numbers, styles.functions)}>
          <TableHead headings={["Function", "Own time", "With callees"]} />
          <tbody>
            {functions.slice(0, ROWS_SHOWN).map(({ name, own, total }) => (
              <tr key={name}>
                <th scope="row" title={name}>
                  {name}
                </th>
                <ShareCell share={own} totalSamples={samples} />
                <td>{formatShare(total, samples)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <table className={clsx(tableStyles.numbers, styles.lines)}>
          <TableHead headings={["Line", "Own time"]} />
          <tbody>
            {lines.slice(0, ROWS_SHOWN).map(({ file, line, own }) => (
              <tr key={`${file}:${line}`}>
                <th scope="row">
                  <button type="button" title={`${file}:${line}`} onClick={() => onJump({ file, line, column: 1 })}>
                    <u>{line}</u> {sourceText(file, line)}
                  </button>
                </th>
                <ShareCell share={own} totalSamples={samples} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Footnote>
        From {formatCount(samples)} samples of CPU time, with 95% intervals. Time in a library or the kernel counts for
        the line that called it. A benchmark&apos;s set-up is included, and time spent asleep is not.
      </Footnote>
    </>
  );
}
