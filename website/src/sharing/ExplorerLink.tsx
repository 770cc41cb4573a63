// The button that opens a snippet in Compiler Explorer, or in its place the reason why the code would not compile there.
import useBaseUrl from "@docusaurus/useBaseUrl";
import { type ExplorerCompilers, PUBLIC_EXPLORER } from "@runner/protocol/explorer";
import { messageOf } from "@runner/protocol/failure";
import type { RunnerInfo } from "@runner/protocol/jobs";
import type { ReactNode } from "react";
import type { EditionData } from "../snippet/experimentData";
import { post } from "../runner/client";
import { useExplorer } from "../runner/useExplorer";
import { explorerState, missingInExplorer, unlistedLibraries } from "./explorerState";
import styles from "./Links.module.css";
import { encodeForUrl } from "./linkEncoding";
import type { Snippet } from "../snippet/snippet";

interface Props {
  snippet: Snippet;
  toolchains: EditionData["toolchains"];
  runner: RunnerInfo | undefined;
  onNews: (text: string) => void;
}

/** Compiler Explorer's server takes an address of up to about 16,000 characters, and proxies often half that. */
const LONGEST = { selfHosted: 8000, public: 15_000 };
const TOO_LONG = "This is too much code for a link to Compiler Explorer. Paste it there instead.";
const NOTHING_KNOWN: ExplorerCompilers = { problem: null, compilers: [] };

export function ExplorerLink({ snippet, toolchains, runner, onNews }: Props): ReactNode {
  const shortener = useBaseUrl("/api/v1/explorer/link");
  const known = useExplorer(runner);
  const site = runner?.explorer;
  const instance = site ? (known ?? NOTHING_KNOWN) : undefined;

  const missing = missingInExplorer(snippet, toolchains, instance);
  if (missing.length > 0) {
    return (
      <span className={styles.reason}>
        This code cannot open in Compiler Explorer, which lacks {missing.join(" and ")}.
      </span>
    );
  }

  const address = async (): Promise<string> => {
    const state = explorerState(snippet, toolchains, instance);
    const url = `${site ?? PUBLIC_EXPLORER}clientstate/${await encodeForUrl(state)}`;
    if (url.length <= (site ? LONGEST.selfHosted : LONGEST.public)) return url;
    if (!site) throw new RangeError(TOO_LONG);
    const answer = await post<{ url: string }>(shortener, state);
    if ("url" in answer) return answer.url;
    throw new Error(answer.message);
  };
  const open = (url: string): void => {
    window.open(url, "_blank", "noopener");
    const unlisted = instance?.libraries ? unlistedLibraries(snippet, toolchains, instance) : [];
    if (unlisted.length > 0)
      onNews(
        `That Compiler Explorer does not list ${unlisted.join(" or ")}. If the code does not compile there, ask whoever runs it.`,
      );
  };
  const report = (error: unknown): void => onNews(error instanceof RangeError ? TOO_LONG : messageOf(error));
  return (
    <button
      type="button"
      className="quiet"
      title={`Sends this code to ${site ?? PUBLIC_EXPLORER}`}
      onClick={() => void address().then(open, report)}
    >
      Open in Compiler Explorer
    </button>
  );
}
