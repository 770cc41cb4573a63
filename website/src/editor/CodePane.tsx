import type { SourceFile } from "@runner/protocol/jobs";
import { isData } from "@runner/protocol/languages";
import type { Diagnostic } from "@runner/protocol/results";
import { type ReactNode, useState } from "react";
import type { EditionData } from "../snippet/experimentData";
import type { LinkedLineStore } from "./linkedLine";
import { useStore } from "../storage/store";
import { owner } from "../storage/stored";
import { DataFiles } from "./DataFiles";
import { Editor } from "./Editor";
import styles from "./Editor.module.css";

export type SourcePosition = Pick<Diagnostic, "file" | "line" | "column">;

interface Props {
  edition: EditionData;
  files: SourceFile[];
  /** The last run's diagnostics, and the files that they are about. */
  diagnosed: { diagnostics: Diagnostic[]; inputs: { files: SourceFile[] } } | undefined;
  /** Where to put the cursor. Each new object is a new request. */
  jumpTarget: SourcePosition | undefined;
  linkedLine: LinkedLineStore;
  idle?: boolean;
  onEdit: (file: string, content: string) => void;
  /** Given where a file from disk may take the place of a data file. */
  onReplace?: (file: string, content: string) => void;
}

export function CodePane({
  edition,
  files,
  diagnosed,
  jumpTarget,
  linkedLine,
  idle,
  onEdit,
  onReplace,
}: Props): ReactNode {
  // The next person at this computer must not reach the last one's code with Ctrl+Z.
  const whose = useStore(owner, "");
  const shown = edition.files.filter((file) => file.shown);
  const [choice, setChoice] = useState<{ name: string; after: SourcePosition | undefined }>();
  const wanted = choice?.after === jumpTarget ? choice?.name : jumpTarget?.file;
  const file = shown.find(({ name }) => name === wanted) ?? shown.find(({ editable }) => editable) ?? shown[0];
  if (!file) return null;
  const contentIn = (sources: SourceFile[] = []): string | undefined =>
    sources.find(({ name }) => name === file.name)?.content;
  const data = files.filter(({ name }) => isData(name) && shown.some((each) => each.name === name && each.editable));
  return (
    <>
      {data.length > 0 && onReplace && <DataFiles files={data} onEdit={onEdit} onReplace={onReplace} />}
      {shown.length > 1 && (
        <div className={`segmented ${styles.files}`} role="group" aria-label="File">
          {shown.map(({ name }) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === file.name}
              onClick={() => setChoice({ name, after: jumpTarget })}
            >
              {name}
            </button>
          ))}
        </div>
      )}
      <Editor
        key={`${whose}/${file.name}`}
        file={file}
        edition={edition}
        linkedLine={linkedLine}
        idle={idle}
        content={contentIn(files) ?? file.content}
        diagnostics={diagnosed?.diagnostics}
        diagnosedContent={contentIn(diagnosed?.inputs.files)}
        jumpTarget={jumpTarget?.file === file.name ? jumpTarget : undefined}
        onEdit={(content) => onEdit(file.name, content)}
      />
    </>
  );
}
