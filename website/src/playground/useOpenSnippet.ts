// Which snippet this tab's playground shows. What other tabs open is added to its list, and changes nothing else.
import useIsBrowser from "@docusaurus/useIsBrowser";
import { useEffect, useMemo, useState } from "react";
import type { PlaygroundData, Snippet } from "../snippet/snippet";
import { useStore } from "../storage/store";
import { owner, useStoredView } from "../storage/stored";
import { fingerprintOf } from "./snippetExperiment";
import {
  type Copy,
  discard,
  keep,
  type KeptCopy,
  keepIfEdited,
  keptCopies,
  playgroundNames,
  uneditedCopyOf,
} from "./savedSnippets";

const tabKeyOf = (whose: string): string => `hotpath:playground:shown:${whose}`;

interface Showing {
  copy: Copy;
  /** The account that it was opened for. */
  whose: string;
  /** The id of an edited copy of the same snippet, which was not opened. */
  passed?: string | undefined;
}

export interface Copies {
  shown: Copy;
  kept: KeptCopy[];
  /** An edited copy of the snippet that has just been opened afresh. */
  passed: KeptCopy | undefined;
  /** Shows exactly this snippet, whatever was done to it before. */
  openAfresh(snippet: Snippet): void;
  reopen(copy: Copy): void;
  discardShown(): void;
}

function shownBeforeReload(whose: string): string | null {
  try {
    return sessionStorage.getItem(tabKeyOf(whose));
  } catch {
    return null;
  }
}

function rememberShown({ copy, whose }: Showing): void {
  try {
    sessionStorage.setItem(tabKeyOf(whose), copy.id);
  } catch {
    // A reload then opens the latest snippet.
  }
}

export function useCopies(data: PlaygroundData): Copies {
  const template = useMemo(() => {
    const snippet = data.templates[0] as Snippet;
    return { id: fingerprintOf(snippet), snippet };
  }, [data]);
  const startingCopy = (): Copy => {
    const all = [...keptCopies(playgroundNames(), data), template];
    const before = shownBeforeReload(owner.get());
    return all.find(({ id }) => id === before) ?? (all[0] as Copy);
  };

  const isBrowser = useIsBrowser();
  const whose = useStore(owner, "");
  const [showing, setShowing] = useState<Showing>();
  if (isBrowser && showing?.whose !== whose) setShowing({ copy: startingCopy(), whose });

  const names = useStoredView(() => playgroundNames().join("\n"), "");
  // Opening a kept snippet changes their order, and none of their names.
  const kept = useMemo(() => (showing ? keptCopies(names.split("\n"), data) : []), [names, data, showing]);
  useEffect(() => {
    if (showing?.whose !== owner.get()) return;
    rememberShown(showing);
    keepIfEdited(showing.copy, playgroundNames());
  }, [showing, names]);

  const show = (copy: Copy, passed?: string): void => {
    keep(copy);
    setShowing({ copy, whose, passed });
  };
  const shown = showing?.copy ?? template;
  return {
    shown,
    kept,
    passed: kept.find(({ id }) => id === showing?.passed),
    openAfresh: (snippet) => {
      const { copy, passed } = uneditedCopyOf(snippet);
      show(copy, passed);
    },
    reopen: (copy) => show(copy),
    discardShown: () => {
      discard(shown);
      setShowing({ copy: startingCopy(), whose });
    },
  };
}
