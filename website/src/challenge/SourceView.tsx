import type { LanguageId } from "@runner/protocol/languages";
import { type ReactNode, useMemo, useState } from "react";
import { Editor } from "../editor/Editor";
import type { Pointer } from "../listing/view";
import { Store } from "../storage/store";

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
  const [pointer] = useState<Pointer>(() => new Store(undefined));
  const file = useMemo(() => ({ name, content: source, shown: true, editable: false, html: "" }), [name, source]);
  const edition = useMemo(() => ({ language, diff: [] }), [language]);
  const unmarked = { diagnostics: undefined, diagnosedContent: undefined, spot: undefined };
  return <Editor {...{ file, edition, pointer, ...unmarked }} content={source} onEdit={() => undefined} />;
}
