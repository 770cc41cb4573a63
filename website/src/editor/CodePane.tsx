// The code of an experiment: buttons that choose between its files, and an editor for the chosen one.
import type { SourceFile } from "@runner/protocol/jobs";
import { isData } from "@runner/protocol/languages";
import type { Diagnostic } from "@runner/protocol/results";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import type { EditionData, EditionFile } from "../snippet/experimentData";
import { useOwner } from "../storage/stored";
import { DataFiles } from "./DataFiles";
import { Editor } from "./Editor";
import styles from "./Editor.module.css";
import type { LinkedLineStore } from "./linkedLine";

export type SourcePosition = Pick<Diagnostic, "file" | "line" | "column">;

/** A compiler's messages, and the text that they are about. */
export interface DiagnosedCode {
  diagnostics: Diagnostic[];
  inputs: { files: SourceFile[] };
}

interface Props {
  edition: EditionData;
  /** The edition's files, with the learner's edits. */
  files: SourceFile[];
  diagnosed: DiagnosedCode | undefined;
  /** Where to put the cursor. Each new object is a new request. */
  jumpTarget: SourcePosition | undefined;
  linkedLine: LinkedLineStore;
  /** Whether to put off loading CodeMirror, as nobody has shown a wish to edit. */
  deferLoading?: boolean;
  onEdit: (file: string, content: string) => void;
  /** Given where a file from disk may take the place of a data file. */
  onReplace?: (file: string, content: string) => void;
}

/** The file that was clicked or jumped to, whichever came last, and a function for a click. */
function useOpenFile(
  files: EditionFile[],
  jumpTarget: SourcePosition | undefined,
): [EditionFile | undefined, (name: string) => void] {
  const [click, setClick] = useState<{ name: string; jumpBefore: SourcePosition | undefined }>();
  const clickCameLast = click !== undefined && click.jumpBefore === jumpTarget;
  const wantedName = clickCameLast ? click.name : jumpTarget?.file;
  const file = files.find(({ name }) => name === wantedName) ?? files.find(({ editable }) => editable) ?? files[0];
  return [file, (name) => setClick({ name, jumpBefore: jumpTarget })];
}

function contentOf(name: string, files: SourceFile[] | undefined): string | undefined {
  return files?.find((file) => file.name === name)?.content;
}

export function CodePane({
  edition,
  files,
  diagnosed,
  jumpTarget,
  linkedLine,
  deferLoading,
  onEdit,
  onReplace,
}: Props): ReactNode {
  const owner = useOwner();
  const visibleFiles = edition.files.filter((file) => file.shown);
  const [file, openFile] = useOpenFile(visibleFiles, jumpTarget);
  if (!file) return null;
  const editableNames = visibleFiles.filter(({ editable }) => editable).map(({ name }) => name);
  const dataFiles = files.filter(({ name }) => isData(name) && editableNames.includes(name));
  return (
    <>
      {dataFiles.length > 0 && onReplace && <DataFiles files={dataFiles} onEdit={onEdit} onReplace={onReplace} />}
      {visibleFiles.length > 1 && (
        <div className={clsx("segmented", styles.files)} role="group" aria-label="File">
          {visibleFiles.map(({ name }) => (
            <button key={name} type="button" aria-pressed={name === file.name} onClick={() => openFile(name)}>
              {name}
            </button>
          ))}
        </div>
      )}
      <Editor
        // Each owner gets a new editor, so the next person here cannot reach the last one's code with Ctrl+Z.
        key={`${owner}/${file.name}`}
        file={file}
        edition={edition}
        linkedLine={linkedLine}
        deferLoading={deferLoading}
        content={contentOf(file.name, files) ?? file.content}
        diagnostics={diagnosed?.diagnostics}
        diagnosedContent={contentOf(file.name, diagnosed?.inputs.files)}
        jumpTarget={jumpTarget?.file === file.name ? jumpTarget : undefined}
        onEdit={(content) => onEdit(file.name, content)}
      />
    </>
  );
}
