import { LANGUAGES } from "@runner/protocol/languages";
import clsx from "clsx";
import { type ReactNode, useRef } from "react";
import { useStored } from "../storage/stored";
import type { ExperimentData } from "../snippet/experimentData";
import styles from "./Experiment.module.css";
import { useFullScreen } from "./useFullScreen";
import { Workbench } from "./Workbench";

const isText = (value: unknown): value is string => typeof value === "string";

export function Experiment({ experiment }: { experiment: ExperimentData }): ReactNode {
  const [chosen = experiment.language, choose] = useStored(`language:${experiment.key}:${experiment.language}`, isText);
  const edition = experiment.editions.find(({ language }) => language === chosen) ?? experiment.editions[0];
  const frame = useRef<HTMLElement>(null);
  const end = useRef<HTMLDivElement>(null);
  const [full, toggleFull] = useFullScreen(frame);
  return (
    <section
      ref={frame}
      className={clsx("wide", styles.frame, full && styles.full)}
      aria-label={`Experiment: ${experiment.title}`}
    >
      <header className={styles.header}>
        <span className="eyebrow">Experiment</span>
        <strong className={styles.title}>{experiment.title}</strong>
        {!full && (
          <button
            type="button"
            className={clsx("control", styles.past)}
            data-without-script="hide"
            onClick={() => end.current?.focus()}
          >
            Go past this experiment
          </button>
        )}
        {experiment.editions.length > 1 && (
          <div className="segmented" role="group" aria-label="Language">
            {experiment.editions.map(({ language }) => (
              <button
                key={language}
                type="button"
                aria-pressed={language === edition.language}
                onClick={() => choose(language)}
              >
                {LANGUAGES[language].title}
              </button>
            ))}
          </div>
        )}
        <button type="button" className="control" onClick={toggleFull}>
          {full ? "Exit full screen" : "Full screen"}
        </button>
      </header>
      <Workbench key={edition.language} experiment={experiment} edition={edition} />
      <div ref={end} tabIndex={-1} />
    </section>
  );
}
