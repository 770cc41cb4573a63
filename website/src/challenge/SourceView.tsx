// Shows code to read and copy from, in an editor that cannot change it.
import type { LanguageId } from "@runner/protocol/languages";
import { type ReactNode, useMemo } from "react";
import { Editor } from "../editor/Editor";
import { useLinkedLineStore } from "../editor/linkedLine";

interface Props {
  name: string;
  source: string;
  language: LanguageId;
}

export function SourceView({ name, source, language }: Props): ReactNode {
  const linkedLine = useLinkedLineStore();
  const file = useMemo(() => ({ name, content: source, shown: true, editable: false, html: "" }), [name, source]);
  const edition = useMemo(() => ({ language, diff: [] }), [language]);
  return (
    <Editor
      file={file}
      edition={edition}
      content={source}
      linkedLine={linkedLine}
      diagnostics={undefined}
      diagnosedContent={undefined}
      jumpTarget={undefined}
      onEdit={() => undefined}
    />
  );
}
