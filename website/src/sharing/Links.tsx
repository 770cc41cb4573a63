import { useHistory } from "@docusaurus/router";
import useBaseUrl from "@docusaurus/useBaseUrl";
import { PUBLIC_EXPLORER } from "@runner/protocol/explorer";
import type { RunnerInfo } from "@runner/protocol/jobs";
import { type ReactNode, useState } from "react";
import type { Embed, EmbeddedEdition } from "../experiment/embed";
import type { Inputs } from "../experiment/useDraft";
import type { ListingView } from "../listing/view";
import { post } from "../runner/client";
import { useExplorer } from "../runner/useExplorer";
import { explorerState } from "./explorerState";
import styles from "./Links.module.css";
import { fragmentOf, pack } from "./packing";
import type { Snippet } from "./snippet";

interface Props {
  embed: Embed;
  edition: EmbeddedEdition;
  inputs: Inputs;
  view: ListingView;
  runner: RunnerInfo | undefined;
}

/** Compiler Explorer's server takes an address of up to about 16,000 characters, and proxies often half that. */
const LONGEST = { selfHosted: 8000, public: 15_000 };

/** The ways out of an experiment: a link to it, the playground, and Compiler Explorer. */
export function Links({ embed: { title, axes, kind }, edition, inputs, view, runner }: Props): ReactNode {
  const baseUrl = useBaseUrl("/");
  const history = useHistory();
  const explorer = useExplorer(runner);
  const { language, baseline, diff, toolchains } = edition;
  const snippet: Snippet = {
    title,
    language,
    baseline,
    diff,
    axes,
    ...inputs,
    view: { ...view, ...{ machineCode: undefined } },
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
  const explore = async (): Promise<void> => {
    const site = runner?.explorer;
    const state = explorerState(snippet, toolchains, site ? (explorer?.compilers ?? []) : undefined);
    const url = `${site ?? PUBLIC_EXPLORER}clientstate/${await pack(state)}`;
    const tooLong = { message: "This is too much code for a link to Compiler Explorer. Paste it there instead." };
    const fits = url.length <= (site ? LONGEST.selfHosted : LONGEST.public);
    const answer = fits
      ? { url }
      : site
        ? await post<{ url: string }>(`${baseUrl}api/v1/explorer/link`, state)
        : tooLong;
    if ("url" in answer) window.open(answer.url, "_blank", "noopener");
    else setNews({ about, text: answer.message });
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
      <button
        type="button"
        className="quiet"
        title={`Sends this code to ${runner?.explorer ?? PUBLIC_EXPLORER}`}
        onClick={() => void explore()}
      >
        Open in Compiler Explorer
      </button>
      <span aria-live="polite">{shown?.text}</span>
      {shown?.link && (
        <input aria-label="Link" readOnly value={shown.link} onFocus={(event) => event.target.select()} />
      )}
    </div>
  );
}
