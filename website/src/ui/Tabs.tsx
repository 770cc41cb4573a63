import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import styles from "./Tabs.module.css";

export interface Tab {
  name: string;
  note?: string;
  locked?: boolean;
  /** Whether its content scrolls by itself. */
  fills?: boolean;
  content: ReactNode;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  label: string;
  tabs: Tab[];
  aside: string;
  /** For an owner that chooses the tab. */
  chosen?: string;
  onChoose?: (name: string) => void;
}

/** Every panel is in the page, so that without JavaScript they are all shown. */
export function Tabs({ label, tabs, aside, ...owner }: Props): ReactNode {
  const id = useId();
  const [own, setOwn] = useState<string>();
  const { chosen = own, onChoose: choose = setOwn } = owner;
  const open = tabs.filter(({ locked }) => !locked);
  const current = open.find(({ name }) => name === chosen) ?? open[0];

  const onKey = ({ key }: KeyboardEvent): void => {
    const step = STEPS[key];
    const next = step && current && open.at((open.indexOf(current) + step) % open.length);
    if (!next) return;
    choose(next.name);
    document.getElementById(`${id}-${next.name}`)?.focus();
  };

  return (
    <>
      <div className={styles.bar} data-without-script="hide">
        <div role="tablist" aria-label={label} onKeyDown={onKey}>
          {tabs.map((tab) => (
            <button
              key={tab.name}
              id={`${id}-${tab.name}`}
              type="button"
              role="tab"
              disabled={tab.locked}
              aria-selected={tab === current}
              aria-controls={`${id}-${tab.name}-panel`}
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
          id={`${id}-${tab.name}-panel`}
          className={tab.fills ? styles.fills : styles.panel}
          role="tabpanel"
          tabIndex={tab.fills ? undefined : 0}
          aria-labelledby={`${id}-${tab.name}`}
          hidden={tab !== current}
          data-without-script="show"
        >
          {tab.content}
        </div>
      ))}
    </>
  );
}
