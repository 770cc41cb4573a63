// The playground's page: a workbench for a template, a lesson's snippet, files from disk or a link.
import { useHistory, useLocation } from "@docusaurus/router";
import { messageOf } from "@runner/protocol/failure";
import Layout from "@theme/Layout";
import clsx from "clsx";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from "react";
import { IS_COURSE, useSession } from "../api/session";
import frameStyles from "../experiment/Experiment.module.css";
import { Workbench } from "../experiment/Workbench";
import { FilePicker } from "../forms/FilePicker";
import { readFragment } from "../sharing/linkSchema";
import type { PlaygroundData, Snippet } from "../snippet/snippet";
import { embedOf } from "./snippetExperiment";
import type { Copy } from "./savedSnippets";
import { openFiles } from "./openFiles";
import styles from "./Playground.module.css";
import { SnippetMenu } from "./SnippetMenu";
import { useCopies } from "./useOpenSnippet";

export default function Playground({ data }: { data: PlaygroundData }): ReactNode {
  const copies = useCopies(data);
  const { shown, passed } = copies;
  const { title } = shown.snippet;
  const experiment = useMemo(() => embedOf(shown.id, shown.snippet, data), [shown, data]);

  const [problem, setProblem] = useState("");
  const report = (error: unknown): void => setProblem(messageOf(error));
  const open = (snippet: Snippet): void => {
    setProblem("");
    copies.openAfresh(snippet);
  };
  const reopen = (copy: Copy): void => {
    setProblem("");
    copies.reopen(copy);
  };

  const { hash, pathname } = useLocation();
  const history = useHistory();
  const openLinked = useEffectEvent((linked: Snippet) => {
    open(linked);
    // The address would go on saying what the link did, whatever is typed afterwards.
    history.replace(pathname);
  });
  // In a course, a link has to wait until it is known whose playground it is opening in.
  const ownerKnown = useSession() !== undefined || !IS_COURSE;
  useEffect(() => {
    if (ownerKnown && /^#v\d/.test(hash))
      readFragment(hash).then(
        (linked) => openLinked(linked),
        (error: unknown) => setProblem(messageOf(error)),
      );
  }, [hash, ownerKnown]);

  const discard = (): void => {
    if (window.confirm(`Discard “${title}” and all of your edits of it? They cannot be brought back.`))
      copies.discardShown();
  };

  return (
    <Layout title="Playground" description="Edit C++ or Java, read what it compiles to, and measure it." noFooter>
      <main className={styles.page}>
        <section className={clsx(frameStyles.frame, styles.frame)} aria-label={`Experiment: ${title}`}>
          <header className={frameStyles.header}>
            <h1 className={clsx("eyebrow", styles.heading)}>Playground</h1>
            <strong className={frameStyles.title}>{title}</strong>
            {copies.kept.some(({ id, edited }) => id === shown.id && edited) && (
              <button type="button" className="quiet" onClick={discard}>
                Discard…
              </button>
            )}
            <SnippetMenu data={data} kept={copies.kept} onOpen={open} onReopen={reopen} />
            <FilePicker multiple onPick={(files) => void openFiles(files, data.toolchains).then(open, report)}>
              Open a file…
            </FilePicker>
          </header>
          {problem && (
            <p role="alert" className={styles.problem}>
              {problem}
            </p>
          )}
          {passed && (
            <p role="status" className={styles.notice}>
              This is a fresh copy. The copy that you edited before is kept under Recent.{" "}
              <button type="button" className="inline-link" onClick={() => reopen(passed)}>
                Open your edited copy
              </button>
            </p>
          )}
          <Workbench key={experiment.key} experiment={experiment} edition={experiment.editions[0]} />
        </section>
      </main>
    </Layout>
  );
}
