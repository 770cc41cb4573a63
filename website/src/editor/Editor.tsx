import type { Diagnostic } from "@runner/protocol/results";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { EditionData, EditionFile } from "../snippet/experimentData";
import type { LinkedLineStore } from "./linkedLine";
import { keepTrying } from "../runner/retrying";
import { useNearViewport } from "../ui/useNearViewport";
import type { CodeEditor } from "./codemirror";
import type { SourcePosition } from "./CodePane";
import styles from "./Editor.module.css";

const FEWEST_LINES = 12;
const MOST_LINES = 26;
const PREAMBLE = /^(?:(?:#include|import|package)\b.*\n|\n)*/;

interface Props {
  file: EditionFile;
  edition: Pick<EditionData, "language" | "diff">;
  content: string;
  diagnostics: Diagnostic[] | undefined;
  diagnosedContent: string | undefined;
  jumpTarget: SourcePosition | undefined;
  linkedLine: LinkedLineStore;
  /** While nobody has reached for it, the code as the build coloured it will do. */
  idle?: boolean | undefined;
  onEdit: (content: string) => void;
}

/** Readable code at once, which becomes CodeMirror when it is needed. */
export function Editor({
  file,
  edition,
  content,
  diagnostics,
  diagnosedContent,
  jumpTarget,
  linkedLine,
  idle = false,
  onEdit,
}: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const still = useRef<HTMLPreElement>(null);
  const near = useNearViewport(host);
  const [editor, setEditor] = useState<CodeEditor>();
  const [loadFailed, setLoadFailed] = useState(false);
  const needed = near && (!idle || content !== file.content || editor !== undefined);
  const edited = useEffectEvent(onEdit);
  const latestContent = useEffectEvent(() => content);

  // It opens on the code that matters, past the includes and imports.
  useEffect(() => {
    if (!near || still.current?.scrollTop !== 0) return;
    const skipped = (PREAMBLE.exec(latestContent())?.[0] ?? "").split("\n").length - 1;
    const { lineHeight, paddingTop } = getComputedStyle(still.current);
    if (skipped > 0) still.current.scrollTop = skipped * parseFloat(lineHeight) + parseFloat(paddingTop);
  }, [near]);

  useEffect(() => {
    if (!needed) return undefined;
    let made: CodeEditor | undefined;
    const unwanted = new AbortController();
    void keepTrying(unwanted.signal, async () => {
      const library = await import("./codemirror").catch(() => undefined);
      if (unwanted.signal.aborted || !host.current) return true;
      setLoadFailed(!library);
      if (!library) return false;
      made = new library.CodeEditor(host.current, { ...file, content: latestContent() }, edition, linkedLine, (text) =>
        edited(text),
      );
      if (still.current) made.takeOver(still.current);
      setEditor(made);
      return true;
    });
    return () => {
      unwanted.abort();
      made?.destroy();
    };
  }, [needed, file, edition, linkedLine]);

  useEffect(() => editor?.show(content), [editor, content]);
  useEffect(() => editor?.mark(diagnostics ?? [], diagnosedContent), [editor, diagnostics, diagnosedContent]);
  useEffect(() => jumpTarget && editor?.jumpTo(jumpTarget), [editor, jumpTarget]);

  const lines = Math.min(Math.max(file.content.split("\n").length, FEWEST_LINES), MOST_LINES);
  return (
    <div className={styles.editor} style={{ minHeight: `calc(${lines} * var(--code-leading) + 16px)` }}>
      <div ref={host} className={styles.host} />
      {!editor &&
        (file.html && content === file.content ? (
          <pre ref={still} className={styles.still} tabIndex={0} dangerouslySetInnerHTML={{ __html: file.html }} />
        ) : (
          <pre ref={still} className={styles.still}>
            {content}
          </pre>
        ))}
      {loadFailed && (
        <p role="status" className={styles.unloaded}>
          The editor has not loaded, so this code cannot be edited yet. Hotpath keeps trying. If you are online, reload
          the page.
        </p>
      )}
    </div>
  );
}
