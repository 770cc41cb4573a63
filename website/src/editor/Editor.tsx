import type { Diagnostic } from "@runner/protocol/results";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { EmbeddedEdition, EmbeddedFile } from "../experiment/embed";
import type { Pointer } from "../listing/view";
import { useNearViewport } from "../useNearViewport";
import type { CodeEditor } from "./codemirror";
import type { Spot } from "./CodePane";
import styles from "./Editor.module.css";

const [FEWEST_LINES, MOST_LINES] = [12, 26];

interface Props {
  file: EmbeddedFile;
  edition: Pick<EmbeddedEdition, "language" | "diff">;
  content: string;
  diagnostics: Diagnostic[] | undefined;
  diagnosedContent: string | undefined;
  spot: Spot | undefined;
  pointer: Pointer;
  onEdit: (content: string) => void;
}

/** Readable code at once, which becomes CodeMirror when it scrolls into view. */
export function Editor({
  file,
  edition,
  content,
  diagnostics,
  diagnosedContent,
  spot,
  pointer,
  onEdit,
}: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const near = useNearViewport(host);
  const [editor, setEditor] = useState<CodeEditor>();
  const edited = useEffectEvent(onEdit);
  const latestContent = useEffectEvent(() => content);

  useEffect(() => {
    if (!near) return undefined;
    let made: CodeEditor | undefined;
    let wanted = true;
    void import("./codemirror").then(({ CodeEditor }) => {
      if (!wanted || !host.current) return;
      made = new CodeEditor(host.current, { ...file, content: latestContent() }, edition, pointer, (text) =>
        edited(text),
      );
      setEditor(made);
    });
    return () => {
      wanted = false;
      made?.destroy();
    };
  }, [near, file, edition, pointer]);

  useEffect(() => editor?.show(content), [editor, content]);
  useEffect(() => editor?.mark(diagnostics ?? [], diagnosedContent), [editor, diagnostics, diagnosedContent]);
  useEffect(() => spot && editor?.jumpTo(spot), [editor, spot]);

  const lines = Math.min(Math.max(file.content.split("\n").length, FEWEST_LINES), MOST_LINES);
  return (
    <div className={styles.editor} style={{ minHeight: `calc(${lines} * var(--code-leading) + 16px)` }}>
      <div ref={host} className={styles.host} />
      {!editor &&
        (file.html && content === file.content ? (
          <pre className={styles.still} tabIndex={0} dangerouslySetInnerHTML={{ __html: file.html }} />
        ) : (
          <pre className={styles.still}>{content}</pre>
        ))}
    </div>
  );
}
