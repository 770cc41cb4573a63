import { useHistory } from "@docusaurus/router";
import useBaseUrl from "@docusaurus/useBaseUrl";
import type { RunnerInfo } from "@runner/protocol/jobs";
import { type ReactNode, useState } from "react";
import type { ExperimentData, EditionData } from "../snippet/experimentData";
import type { Inputs } from "../snippet/useDraft";
import type { ListingView } from "../snippet/listingView";
import { ExplorerLink } from "./ExplorerLink";
import styles from "./Links.module.css";
import { fragmentOf } from "./linkEncoding";
import type { Snippet } from "../snippet/snippet";

interface Props {
  experiment: ExperimentData;
  edition: EditionData;
  inputs: Inputs;
  view: ListingView;
  runner: RunnerInfo | undefined;
}

/** The ways out of an experiment: a link to it, the playground, and Compiler Explorer. */
export function Links({ experiment: { title, axes, kind }, edition, inputs, view, runner }: Props): ReactNode {
  const baseUrl = useBaseUrl("/");
  const history = useHistory();
  const { language, baseline, diff, toolchains } = edition;
  const sharedView = { ...view, machineCode: undefined };
  const snippet: Snippet = {
    title,
    language,
    baseline,
    diff,
    axes,
    ...inputs,
    view: sharedView,
  };
  const [news, setNews] = useState<{ about: string; text: string; link?: string }>();
  const about = JSON.stringify(snippet);
  const path = async (): Promise<string> => `${baseUrl}playground/#${await fragmentOf(snippet)}`;

  const share = async (): Promise<void> => {
    const link = window.location.origin + (await path());
    const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
    setNews({
      about,
      link,
      text: await copy().then(
        () => "Copied.",
        () => "Copy this:",
      ),
    });
  };

  const shown = news?.about === about ? news : undefined;
  return (
    <div className={styles.links} data-without-script="hide">
      <button type="button" className="quiet" onClick={() => void share()}>
        Share a link
      </button>
      {kind !== "playground" && (
        <button type="button" className="quiet" onClick={() => void path().then((to) => history.push(to))}>
          Open in the playground
        </button>
      )}
      <ExplorerLink
        snippet={snippet}
        toolchains={toolchains}
        runner={runner}
        onNews={(text) => setNews({ about, text })}
      />
      <span aria-live="polite">{shown?.text}</span>
      {shown?.link && (
        <input aria-label="Link" readOnly value={shown.link} onFocus={(event) => event.target.select()} />
      )}
    </div>
  );
}
