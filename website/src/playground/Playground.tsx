import { useHistory, useLocation } from "@docusaurus/router";
import { messageOf } from "@runner/protocol/failure";
import { LANGUAGES } from "@runner/protocol/languages";
import Layout from "@theme/Layout";
import clsx from "clsx";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from "react";
import frameStyles from "../experiment/Experiment.module.css";
import { Workbench } from "../experiment/Workbench";
import { FilePicker } from "../forms/FilePicker";
import { areSnippets, readFragment } from "../sharing/reading";
import type { Shelf, Snippet } from "../sharing/snippet";
import { useStored } from "../storage/stored";
import { embedOf, keyOf } from "./embedding";
import { openFiles } from "./openFiles";
import styles from "./Playground.module.css";

const RECENT_KEPT = 20;
const NONE: Snippet[] = [];

export default function Playground({ shelf }: { shelf: Shelf }): ReactNode {
  const [recent = NONE, setRecent] = useStored("playground:recent", areSnippets);
  const [chosen, setChosen] = useState<Snippet>();
  const [problem, setProblem] = useState("");
  const snippet = chosen ?? recent[0] ?? (shelf.templates[0] as Snippet);
  const embed = useMemo(() => embedOf(snippet, shelf), [snippet, shelf]);

  const open = (next: Snippet): void => {
    setChosen(next);
    setProblem("");
    const distinct = new Map([next, snippet, ...recent].map((each) => [keyOf(each), each]));
    setRecent([...distinct.values()].slice(0, RECENT_KEPT));
  };
  const report = (error: unknown): void => setProblem(messageOf(error));

  const { hash, pathname } = useLocation();
  const history = useHistory();
  const openLinked = useEffectEvent((linked: Snippet) => {
    open(linked);
    // The address would go on saying what the link did, whatever is typed afterwards.
    history.replace(pathname);
  });
  useEffect(() => {
    if (/^#v\d/.test(hash))
      readFragment(hash).then(
        (linked) => openLinked(linked),
        (error: unknown) => setProblem(messageOf(error)),
      );
  }, [hash]);

  const groups = { Recent: recent, "Start from": shelf.templates, "From the lessons": shelf.lessons };
  const all = Object.values(groups).flat();
  return (
    <Layout title="Playground" description="Edit C++ or Java, read what it compiles to, and measure it." noFooter>
      <main className={styles.page}>
        <section className={clsx(frameStyles.frame, styles.frame)} aria-label={`Experiment: ${snippet.title}`}>
          <header className={frameStyles.header}>
            <h1 className={clsx("eyebrow", styles.heading)}>Playground</h1>
            <strong className={frameStyles.title}>{snippet.title}</strong>
            <select
              className={clsx("control", styles.opener)}
              aria-label="Open"
              value=""
              onChange={(event) => open(all[Number(event.target.value)] as Snippet)}
            >
              <option value="" disabled>
                Open a snippet…
              </option>
              {Object.entries(groups).map(
                ([label, members]) =>
                  members.length > 0 && (
                    <optgroup key={label} label={label}>
                      {members.map((each, at) => (
                        <option key={at} value={all.indexOf(each)}>
                          {each.title} ({LANGUAGES[each.language].title})
                        </option>
                      ))}
                    </optgroup>
                  ),
              )}
            </select>
            <FilePicker multiple onPick={(files) => void openFiles(files, shelf.toolchains).then(open, report)}>
              Open a file…
            </FilePicker>
          </header>
          {problem && (
            <p role="alert" className={styles.problem}>
              {problem}
            </p>
          )}
          <Workbench key={embed.key} embed={embed} edition={embed.editions[0]} />
        </section>
      </main>
    </Layout>
  );
}
