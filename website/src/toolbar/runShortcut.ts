// The keyboard shortcut of the Run and Submit buttons.
import type { KeyboardEvent } from "react";

/** Ctrl+Enter runs. So does Ctrl+S: edits are saved already, and the browser's dialog is never what was meant. */
const KEYS = ["Enter", "s"];

export function onRunShortcut(run: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    const hasModifier = event.ctrlKey || event.metaKey;
    if (!hasModifier || !KEYS.includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) run();
  };
}
