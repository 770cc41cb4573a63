// A row of tabs and their panels. Every panel is in the page, so that without JavaScript they are all shown.
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import styles from "./Tabs.module.css";

export interface Tab {
  name: string;
  /** Small print after the name, such as a count. */
  note?: string;
  locked?: boolean;
  /** Whether its content fills the panel, and scrolls by itself. */
  fills?: boolean;
  content: ReactNode;
}

const STEP_BY_KEY: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  label: string;
  tabs: Tab[];
  /** A word at the end of the row, such as "Stale". It is not shown for a tab that fills its panel. */
  aside?: string;
  /** For a parent that holds the choice of tab itself. */
  chosen?: string;
  onChoose?: (name: string) => void;
}

export function Tabs({ label, tabs, aside, chosen, onChoose }: Props): ReactNode {
  const id = useId();
  const [ownChoice, setOwnChoice] = useState<string>();
  const chosenName = chosen ?? ownChoice;
  const choose = onChoose ?? setOwnChoice;
  const unlocked = tabs.filter(({ locked }) => !locked);
  const current = unlocked.find(({ name }) => name === chosenName) ?? unlocked[0];
  const buttonId = ({ name }: Tab): string => `${id}-${name}`;
  const panelId = ({ name }: Tab): string => `${id}-${name}-panel`;

  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const step = STEP_BY_KEY[key];
    if (!step || !current) return;
    // It wraps round at both ends.
    const next = unlocked.at((unlocked.indexOf(current) + step) % unlocked.length);
    if (!next) return;
    choose(next.name);
    document.getElementById(buttonId(next))?.focus();
  };

  return (
    <>
      <div className={styles.bar} data-without-script="hide">
        <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
          {tabs.map((tab) => (
            <button
              key={tab.name}
              id={buttonId(tab)}
              type="button"
              role="tab"
              disabled={tab.locked}
              aria-selected={tab === current}
              aria-controls={panelId(tab)}
              tabIndex={tab === current ? 0 : -1}
              onClick={() => choose(tab.name)}
            >
              {tab.name} {tab.note && <small>{tab.note}</small>}
            </button>
          ))}
        </div>
        {aside && !current?.fills && <strong>{aside}</strong>}
      </div>
      {tabs.map((tab) => (
        <div
          key={tab.name}
          id={panelId(tab)}
          className={tab.fills ? styles.fills : styles.panel}
          role="tabpanel"
          tabIndex={tab.fills ? undefined : 0}
          aria-labelledby={buttonId(tab)}
          hidden={tab !== current}
          data-without-script="show"
        >
          {tab.content}
        </div>
      ))}
    </>
  );
}
