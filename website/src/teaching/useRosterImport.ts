// Holds the state of a roster's import, from choosing its file, through the previews, to importing it.
import type { RosterChoices, RosterReport } from "@runner/protocol/teaching";
import { useRef, useState } from "react";
import { api } from "../api/client";
import { useAsyncAction } from "../forms/useAsyncAction";

interface RosterImportState {
  /** What importing the file would do. Undefined if no file is being previewed. */
  report: RosterReport | undefined;
  /** Whether a preview is being fetched. */
  busy: boolean;
  /** Why the last preview failed. */
  problem: string | undefined;
  /** How many rows the last import had, until another file is chosen. */
  importedRows: number | undefined;
  previewFile(file: File): void;
  previewWith(choices: RosterChoices): void;
  importRows(): Promise<void>;
  cancel(): void;
}

const queryOf = (choices: RosterChoices): URLSearchParams => new URLSearchParams(choices as Record<string, string>);

export function useRosterImport(classPath: string, onImported: () => void): RosterImportState {
  const [preview, setPreview] = useState<{ bytes: Blob; report: RosterReport }>();
  const [importedRows, setImportedRows] = useState<number>();
  const { busy, problem, run } = useAsyncAction();
  // Requests are numbered, so that the response to one that has been superseded or cancelled can be ignored.
  const latestRequest = useRef(0);

  const fetchPreview = async (bytes: Blob, choices: RosterChoices): Promise<void> => {
    latestRequest.current += 1;
    const request = latestRequest.current;
    try {
      const report = await api<RosterReport>("POST", `${classPath}/roster?preview=true&${queryOf(choices)}`, bytes);
      if (request === latestRequest.current) setPreview({ bytes, report });
    } catch (error) {
      // The rows on show would not be those of the choice on show.
      if (request === latestRequest.current) setPreview(undefined);
      throw error;
    }
  };

  const previewFile = (file: File): void => {
    setPreview(undefined);
    setImportedRows(undefined);
    run(async () => {
      // The bytes are copied, so that what is imported is what was previewed, even if the file is saved again meanwhile.
      const bytes = new Blob([await file.arrayBuffer()]);
      await fetchPreview(bytes, {});
    });
  };

  const previewWith = (choices: RosterChoices): void => {
    if (preview) run(() => fetchPreview(preview.bytes, choices));
  };

  const importRows = async (): Promise<void> => {
    if (!preview) return;
    const { bytes, report } = preview;
    const { rows } = await api<RosterReport>("POST", `${classPath}/roster?${queryOf(report.readWith)}`, bytes);
    setPreview(undefined);
    setImportedRows(rows.length);
    onImported();
  };

  const cancel = (): void => {
    latestRequest.current += 1;
    setPreview(undefined);
  };

  return { report: preview?.report, busy, problem, importedRows, previewFile, previewWith, importRows, cancel };
}
