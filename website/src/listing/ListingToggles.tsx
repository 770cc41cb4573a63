import type { LanguageId } from "@runner/protocol/languages";
import type { ReactNode } from "react";
import type { ListingView } from "../snippet/listingView";

interface Props {
  view: ListingView;
  language: LanguageId;
  paired: boolean;
  /** Whether there is a runner to make another listing. */
  runnable: boolean;
  onChange: (change: ListingView) => void;
}

export function Switches({ view, language, paired, runnable, onChange }: Props): ReactNode {
  const button = (name: string, hint: string, on: boolean, change: ListingView): ReactNode => (
    <button type="button" className="quiet" title={hint} aria-pressed={on} onClick={() => onChange(change)}>
      {name}
    </button>
  );
  const toggle = (
    name: string,
    hint: string,
    key: "unified" | "ignoreRegisters" | "library" | "remarks" | "machineCode",
  ): ReactNode => button(name, hint, view[key] ?? false, { [key]: !view[key] });
  const x86 = language === "cpp" || view.machineCode;
  const att = view.syntax === "att";
  return (
    <div role="group" aria-label="Listing options" data-without-script="hide">
      {paired && toggle("Unified", "Show the two in one column", "unified")}
      {paired &&
        x86 &&
        toggle("Ignore registers", "Count lines that differ only in their registers as the same", "ignoreRegisters")}
      {runnable &&
        language === "java" &&
        toggle("Machine code", "Run the benchmarks, and show what the JIT made of them", "machineCode")}
      {runnable && x86 && button("AT&T", "AT&T syntax instead of Intel's", att, { syntax: att ? "intel" : "att" })}
      {runnable &&
        language === "cpp" &&
        toggle("Library code", "Also offer the library functions that were compiled", "library")}
      {runnable &&
        language === "cpp" &&
        toggle("Remarks", "What the optimiser inlined and vectorised, and why not", "remarks")}
    </div>
  );
}
