import { countInstructions, describeCounts } from "@runner/assembly/instructionCounts";
import { diffListings } from "@runner/assembly/diff";
import { displayLinesOf } from "@runner/assembly/displayLines";
import type { AsmResult, ListedFunction } from "@runner/protocol/results";
import clsx from "clsx";
import { type ReactNode, useMemo } from "react";
import type { EditionData } from "../snippet/experimentData";
import { pairOf, resolve } from "./functionChoices";
import { FunctionPicker } from "./FunctionPicker";
import styles from "./Listing.module.css";
import { Remarks } from "./Remarks";
import { Sheet } from "./ListingRows";
import type { Side } from "./columns";
import { Switches } from "./ListingToggles";
import { CURRENT, isTemporary, type Source } from "./useListings";
import type { LinkedLineStore } from "../editor/linkedLine";
import type { Choice, ListingView } from "../snippet/listingView";

interface Props {
  edition: EditionData;
  sources: Source[];
  view: ListingView;
  runnable: boolean;
  linkedLine: LinkedLineStore;
  onChange: (change: ListingView) => void;
}

function sheetFor(
  listing: AsmResult | undefined,
  names: string,
  instructionSet: Side["instructionSet"],
): Side["lines"] {
  const all: ListedFunction[] = [...(listing?.functions ?? []), ...(listing?.libraryFunctions ?? [])];
  return displayLinesOf(
    (JSON.parse(names) as string[]).flatMap((name) => all.find((each) => each.name === name) ?? []),
    all,
    instructionSet,
  );
}

function useSide(choice: Choice | undefined, sources: Source[]): Side | undefined {
  const { source, chosen = [] } = (choice && resolve(choice, sources)) ?? {};
  const { listing, instructionSet = "x86", fresh = false, id = "" } = source ?? {};
  const names = JSON.stringify(chosen.map(({ name }) => name));
  const linked = fresh && (id === CURRENT || id.startsWith("build"));
  const lines = useMemo(() => sheetFor(listing, names, instructionSet), [listing, names, instructionSet]);
  return useMemo(() => listing && { lines, instructionSet, linked }, [listing, lines, instructionSet, linked]);
}

export function ListingPane({ edition, sources, view, runnable, linkedLine, onChange }: Props): ReactNode {
  const [leftChoice, rightChoice] = pairOf(view, sources, view.machineCode ? [] : edition.diff);
  const left = useSide(leftChoice, sources);
  const right = useSide(rightChoice, sources);
  const leftLines = left?.lines;
  const rightLines = right?.lines;
  const pairs = useMemo(
    () =>
      leftLines && rightLines
        ? diffListings(leftLines, rightLines, view.ignoreRegisters)
        : (leftLines ?? []).map((_, at) => ({ changed: false, left: at, right: undefined })),
    [leftLines, rightLines, view.ignoreRegisters],
  );
  const summary = useMemo(() => {
    if (!left) return "";
    const kinds = describeCounts(countInstructions(left.lines), right && countInstructions(right.lines)).join(" · ");
    if (!right || pairs.some(({ changed }) => changed)) return kinds || (right ? "They differ, but not in kind." : "");
    return `These two are the same, ${view.ignoreRegisters ? "registers apart" : "instruction for instruction"}.`;
  }, [left, right, pairs, view.ignoreRegisters]);

  const shown = sources.filter(
    ({ id }) => id === CURRENT || id.startsWith("build") || [leftChoice.source, rightChoice?.source].includes(id),
  );
  const failed = shown.find(({ answer }) => answer && answer.result.status !== "ok");
  const stale = shown.some(({ fresh }) => !fresh);
  const news = shown.some(({ waiting, fresh }) => waiting && !fresh)
    ? view.machineCode
      ? "Warming up…"
      : "Compiling…"
    : stale && left
      ? "Stale"
      : "";
  const picker = (side: "left" | "right", label: string, choice: Choice | undefined): ReactNode => (
    <label className={clsx(right && (side === "left" ? styles.removed : styles.added))}>
      <b aria-hidden>{right ? (side === "left" ? "−" : "+") : side === "right" && "vs"}</b>
      <FunctionPicker
        label={label}
        sources={sources}
        choice={choice}
        optional={side === "right"}
        onChoose={(chosen) => onChange({ left: leftChoice, right: rightChoice ?? null, [side]: chosen })}
      />
    </label>
  );
  return (
    <div className={styles.listing} data-stale={stale}>
      {left && (
        <div className={styles.pickers}>
          {picker("left", "Function", leftChoice)}
          {picker("right", "Function to compare with", rightChoice)}
        </div>
      )}
      <div className={styles.switches}>
        <Switches
          view={view}
          language={edition.language}
          paired={right !== undefined}
          runnable={runnable}
          onChange={onChange}
        />
        <p aria-label="Summary" role="group">
          {news ? <strong>{news}</strong> : summary}
        </p>
      </div>
      {failed && (
        <p className={styles.problem}>
          {failed.id !== CURRENT && `${failed.title}: `}
          {failed.answer?.result.message}
          {failed.answer && isTemporary(failed.answer) && " The listing will be tried again in a moment."}
        </p>
      )}
      {view.remarks && <Remarks remarks={sources[0]?.listing?.remarks} linkedLine={linkedLine} />}
      {left && left.lines.length > 0 ? (
        <Sheet
          key={JSON.stringify([leftChoice, rightChoice, left.instructionSet])}
          sides={{ left, right }}
          pairs={pairs}
          unified={view.unified ?? false}
          notes={edition.notes}
          linkedLine={linkedLine}
        />
      ) : (
        <p className={styles.empty}>
          {left
            ? "The compiler kept none of your functions. It drops a static or inline one that nothing calls."
            : !runnable && "A listing of this code needs a runner."}
        </p>
      )}
    </div>
  );
}
