// The playground's page: a workbench for a template, a lesson's snippet, files from disk or a link.
import { messageOf } from "@runner/protocol/failure";
import Layout from "@theme/Layout";
import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import frameStyles from "../experiment/Experiment.module.css";
import { Workbench } from "../experiment/Workbench";
import { FilePicker } from "../forms/FilePicker";
import type { PlaygroundData, Snippet } from "../snippet/snippet";
import { openFiles } from "./openFiles";
import styles from "./Playground.module.css";
import type { Entry } from "./savedSnippets";
import { experimentOf } from "./snippetExperiment";
import { SnippetMenu } from "./SnippetMenu";
import { useLinkedSnippet } from "./useLinkedSnippet";
import { useOpenSnippet } from "./useOpenSnippet";

export default function Playground({ data }: { data: PlaygroundData }): ReactNode {
  const { current, recent, editedDuplicate, openUnedited, reopen, discardCurrent } = useOpenSnippet(data);
  const { title } = current.snippet;
  const experiment = useMemo(() => experimentOf(current.id, current.snippet, data), [current, data]);
  const isEdited = recent.some(({ id, edited }) => id === current.id && edited);

  const [problem, setProblem] = useState("");
  const showError = (error: unknown): void => setProblem(messageOf(error));
  const openSnippet = (snippet: Snippet): void => {
    setProblem("");
    openUnedited(snippet);
  };
  const openEntry = (entry: Entry): void => {
    setProblem("");
    reopen(entry);
  };
  useLinkedSnippet(openSnippet, showError);

  const discard = (): void => {
    const question = `Discard “${title}” and all of your edits of it? They cannot be brought back.`;
    if (window.confirm(question)) discardCurrent();
  };

  return (
    <Layout title="Playground" description="Edit C++ or Java, read what it compiles to, and measure it." noFooter>
      <main className={styles.page}>
        <section className={clsx(frameStyles.frame, styles.frame)} aria-label={`Experiment: ${title}`}>
          <header className={frameStyles.header}>
            <h1 className={clsx("eyebrow", styles.heading)}>Playground</h1>
            <strong className={frameStyles.title}>{title}</strong>
            {isEdited && (
              <button type="button" className="quiet" onClick={discard}>
                Discard…
              </button>
            )}
            <SnippetMenu data={data} recent={recent} onOpenSnippet={openSnippet} onOpenEntry={openEntry} />
            <FilePicker
              multiple
              onPick={(files) => void openFiles(files, data.toolchains).then(openSnippet, showError)}
            >
              Open a file…
            </FilePicker>
          </header>
          {problem && (
            <p role="alert" className={styles.problem}>
              {problem}
            </p>
          )}
          {editedDuplicate && (
            <p role="status" className={styles.notice}>
              This is a fresh copy. The copy that you edited before is kept under Recent.{" "}
              <button type="button" className="inline-link" onClick={() => openEntry(editedDuplicate)}>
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
