import type { KeyboardEvent } from "react";

/** Ctrl+Enter runs. So does Ctrl+S: edits are saved already, and the browser's dialog is never what was meant. */
export function onRunShortcut(run: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) run();
  };
}
