import type { SourceFile } from "@runner/protocol/jobs";
import type { Diagnostic } from "@runner/protocol/results";
import { useMemo } from "react";
import type { Source } from "./useListings";
import type { Attempt } from "../runs/useRun";

export interface Marks {
  diagnostics: Diagnostic[];
  inputs: { files: SourceFile[] };
}

/** What the editor marks: the listing's diagnostics and remarks, and a run's where only linking finds the fault. */
export function useEditorDiagnostics(current: Source | undefined, attempt: Attempt | undefined): Marks | undefined {
  const answer = current?.answer;
  return useMemo(() => {
    if (!answer || !("diagnostics" in answer.result)) return attempt;
    const { files } = answer.request;
    if (attempt?.status === "compile-error" && JSON.stringify(attempt.inputs.files) === JSON.stringify(files))
      return attempt;
    const { diagnostics, remarks = [] } = answer.result;
    const notes = remarks.map(({ file, line, message }): Diagnostic => ({
      file,
      line,
      column: 1,
      severity: "note",
      message,
    }));
    return { diagnostics: [...diagnostics, ...notes], inputs: { files } };
  }, [answer, attempt]);
}
