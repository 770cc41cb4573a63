import type { LanguageId } from "@runner/protocol/languages";
import { type ReactNode, useMemo } from "react";
import { Editor } from "../editor/Editor";
import { useLinkedLineStore } from "../editor/linkedLine";

/** Code to read and copy from. */
export function SourceView({
  name,
  source,
  language,
}: {
  name: string;
  source: string;
  language: LanguageId;
}): ReactNode {
  const linkedLine = useLinkedLineStore();
  const file = useMemo(() => ({ name, content: source, shown: true, editable: false, html: "" }), [name, source]);
  const edition = useMemo(() => ({ language, diff: [] }), [language]);
  const unmarked = { diagnostics: undefined, diagnosedContent: undefined, jumpTarget: undefined };
  return <Editor {...{ file, edition, linkedLine, ...unmarked }} content={source} onEdit={() => undefined} />;
}
