import { type ClaimResult, judgeClaims } from "@runner/assembly/evidence";
import { labelsOfBuilds } from "@runner/protocol/labels";
import { combine } from "@runner/statistics/builds";
import type { EditionData } from "../snippet/experimentData";
import type { Shown } from "../runs/displayedRun";
import { sameInputs } from "../snippet/useDraft";
import type { Sanitized } from "../runs/useRun";

/** The lesson's claims, as the run on screen bears them out. */
export function findingsOf(
  { language, claims, others = [] }: EditionData,
  shown: Shown,
  sanitized?: Sanitized,
): ClaimResult[] {
  const { inputs, recording, measured } = shown;
  const labels = labelsOfBuilds([inputs, ...inputs.others]).slice(1);
  return judgeClaims(claims, {
    ...inputs,
    language,
    asm: shown.asm?.status === "ok" ? shown.asm : undefined,
    listings: new Map(recording?.others?.map(({ asm }, at) => [labels[at] ?? "", asm])),
    sanitized:
      sanitized && sanitized.status !== "cancelled" && sameInputs(sanitized.inputs, inputs)
        ? { [sanitized.sanitizer]: sanitized }
        : undefined,
    // A lesson with several builds names its benchmarks by build.
    bench: others.length > 0 && measured.length > 1 ? combine(measured) : shown.bench,
  });
}
