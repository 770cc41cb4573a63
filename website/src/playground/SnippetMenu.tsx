// The playground's menu of the snippets that it has kept, and of those that it offers.
import { LANGUAGES } from "@runner/protocol/languages";
import clsx from "clsx";
import type { ReactNode } from "react";
import { formatDate } from "../forms/dates";
import type { PlaygroundData, Snippet } from "../snippet/snippet";
import type { KeptCopy } from "./savedSnippets";
import styles from "./Playground.module.css";

interface Props {
  data: PlaygroundData;
  kept: KeptCopy[];
  onOpen: (snippet: Snippet) => void;
  onReopen: (copy: KeptCopy) => void;
}

const labelOf = ({ title, language }: Snippet): string => `${title} (${LANGUAGES[language].title})`;

/** One snippet can have several copies, so each says what sets it apart. */
function keptLabelOf({ snippet, edited, openedAt }: KeptCopy): string {
  const parts = [labelOf(snippet), edited && "edited", openedAt > 0 && `opened ${formatDate(openedAt)}`];
  return parts.filter(Boolean).join(", ");
}

export function SnippetMenu({ data, kept, onOpen, onReopen }: Props): ReactNode {
  const offer = (snippet: Snippet): { label: string; open: () => void } => ({
    label: labelOf(snippet),
    open: () => onOpen(snippet),
  });
  const groups = {
    Recent: kept.map((copy) => ({ label: keptLabelOf(copy), open: () => onReopen(copy) })),
    "Start from": data.templates.map(offer),
    "From the lessons": data.lessons.map(offer),
  };
  const all = Object.values(groups).flat();
  return (
    <select
      className={clsx("control", styles.opener)}
      aria-label="Open"
      value=""
      onChange={(event) => all[Number(event.target.value)]?.open()}
    >
      <option value="" disabled>
        Open a snippet…
      </option>
      {Object.entries(groups).map(
        ([label, choices]) =>
          choices.length > 0 && (
            <optgroup key={label} label={label}>
              {choices.map((choice, at) => (
                <option key={at} value={all.indexOf(choice)}>
                  {choice.label}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}
