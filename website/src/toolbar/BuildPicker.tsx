import { OUR_PREFIX } from "@runner/protocol/explorer";
import type { RunnerInfo } from "@runner/protocol/jobs";
import type { ReactNode } from "react";
import { useExplorer } from "../runner/useExplorer";
import type { Build } from "../snippet/drafts";
import type { EditionData } from "../snippet/experimentData";
import styles from "./Toolbar.module.css";
import { isExplorerToolchain } from "../snippet/useDraft";

interface Props {
  edition: EditionData;
  runner: RunnerInfo | undefined;
  build: Build;
  /** Its place among the builds, from 1. */
  number: number;
  onChange: (change: Partial<Build>) => void;
}

export function BuildPicker({ edition, runner, build: { toolchain, flags }, number, onChange }: Props): ReactNode {
  const defaults = edition.toolchains.find(({ id }) => id === toolchain || isExplorerToolchain(toolchain))?.flags;
  const theirs =
    useExplorer(runner)?.compilers.filter(
      ({ id, language }) => language === edition.language && !id.includes(`:${OUR_PREFIX}`),
    ) ?? [];
  const missing = (id: string): boolean =>
    runner?.present === true && !runner.problem && !runner.installed.includes(id);
  const offered = edition.toolchains.filter(
    ({ id }) => runner?.present !== false || id in edition.recordings || id === toolchain,
  );
  const suffix = number > 1 ? ` of build ${number}` : "";
  return (
    <>
      <select
        className="control"
        aria-label={`Compiler${suffix}`}
        value={toolchain}
        onChange={(event) => onChange({ toolchain: event.target.value })}
      >
        {offered.map(({ id }) => (
          <option key={id} value={id}>
            {missing(id) ? `${id} (not installed)` : id}
          </option>
        ))}
        {theirs.length > 0 && (
          <optgroup label="Compiler Explorer (listings only)">
            {theirs.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </optgroup>
        )}
        {isExplorerToolchain(toolchain) && !theirs.some(({ id }) => id === toolchain) && <option>{toolchain}</option>}
      </select>
      <label className={`control ${styles.flags}`}>
        {defaults && <span>{defaults}</span>}
        <input
          aria-label={`Flags${suffix}`}
          value={flags}
          placeholder={defaults ? "more flags" : "JVM flags"}
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          onChange={(event) => onChange({ flags: event.target.value })}
        />
      </label>
    </>
  );
}
