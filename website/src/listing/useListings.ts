import { isData } from "@runner/protocol/languages";
import useBaseUrl from "@docusaurus/useBaseUrl";
import type { InstructionSetId } from "@runner/protocol/instructionSets";
import { dependsOnCpu } from "@runner/protocol/cpuDependence";
import type { ListingOptions, SourceFile } from "@runner/protocol/jobs";
import { labelsOfBuilds } from "@runner/protocol/labels";
import type { LanguageId } from "@runner/protocol/languages";
import type { AsmResult, Outcome } from "@runner/protocol/results";
import { useEffect, useEffectEvent, useState } from "react";
import type { Build } from "../snippet/drafts";
import type { EditionData } from "../snippet/experimentData";
import { type Inputs, isExplorerToolchain, originalInputs, sameInputs } from "../snippet/useDraft";
import { post, runJob } from "../runner/client";
import { keepTrying } from "../runner/retrying";

interface Request extends Build, ListingOptions {
  language: LanguageId;
  files: SourceFile[];
  machine?: string | undefined;
}

interface Answer {
  request: Request;
  result: AsmResult | Outcome;
}

/** One version of the code under one compiler. */
export interface Source {
  id: string;
  title: string;
  /** The latest that compiled. */
  listing: AsmResult | undefined;
  instructionSet: InstructionSetId;
  /** Whether the listing is of what is in the editor and the pickers now. */
  fresh: boolean;
  /** The answer about that, once it has come. */
  answer: Answer | undefined;
  waiting: boolean;
}

export const CURRENT = "current";
export const ORIGINAL = "original";
/** Machine code means running the benchmarks, so it waits for a longer pause in the typing. */
const PAUSE_MS = { compiled: 250, run: 1000 };

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether it is about the network or the runner, and not about the code. Such a listing is asked for until it comes. */
export const isTemporary = ({ result }: Answer): boolean =>
  ["unavailable", "busy", "cancelled"].includes(result.status);

/** A refusal is worth one more try when the listings become live again, as the learner may have signed in since. */
const isFinal = (answer: Answer): boolean => !isTemporary(answer) && answer.result.status !== "rejected";

const codeOf = (files: SourceFile[]): SourceFile[] => files.filter(({ name }) => !isData(name));

async function ask(baseUrl: string, request: Request, signal: AbortSignal): Promise<Answer> {
  const { toolchain, flags, ...rest } = request;
  if (isExplorerToolchain(toolchain))
    return { request, result: await post<AsmResult>(`${baseUrl}api/v1/explorer/asm`, request, signal) };
  const job = await runJob(
    baseUrl,
    { ...rest, kind: "asm", libraries: [], builds: [{ toolchain, flags }] },
    signal,
    () => undefined,
  );
  return { request, result: (job.builds[0] as AsmResult | undefined) ?? job };
}

function requestsFor(
  edition: EditionData,
  inputs: Inputs,
  view: ListingOptions,
  machine: string | undefined,
): { id: string; title: string; request: Request }[] {
  const { syntax = "intel", library = false, remarks = false, machineCode = false } = view;
  const options = { language: edition.language, syntax, library, machineCode };
  const requestOf = (files: SourceFile[], { toolchain, flags }: Build): Request => ({
    ...options,
    files: codeOf(files),
    toolchain,
    flags: flags.trim(),
    machine: dependsOnCpu({ builds: [{ flags }], machineCode }) ? machine : undefined,
  });
  const builds = [inputs, ...inputs.others];
  const labels = labelsOfBuilds(builds);
  const original = { ...originalInputs(edition), others: [] };
  const edited = !sameInputs({ ...inputs, others: [] }, original);
  // After an edit, the original is compiled as the edit is, so that the edit is all that differs.
  const originalBuild = same(inputs.files, original.files) ? original : inputs;
  return [
    ...builds.map((build, at) => ({
      id: at === 0 ? CURRENT : `build ${at + 1}`,
      title: builds.length > 1 ? (labels[at] as string) : "Now",
      request: { ...requestOf(inputs.files, build), remarks: remarks && at === 0 },
    })),
    ...(edited ? [{ id: ORIGINAL, title: "Original", request: requestOf(original.files, originalBuild) }] : []),
  ];
}

/** The listings on offer. With `live`, they follow the code as it is typed; until then, recordings stand in. */
export function useListings(
  edition: EditionData,
  inputs: Inputs,
  view: ListingOptions,
  live: boolean,
  machine?: string,
): Source[] {
  const baseUrl = useBaseUrl("/");
  const [answers, setAnswers] = useState<Record<string, { latest: Answer; good: Answer | undefined }>>({});
  const wanted = requestsFor(edition, inputs, view, machine);

  const refresh = useEffectEvent((signal: AbortSignal): void => {
    for (const { id, request } of wanted) {
      const known = answers[id]?.latest;
      if (known && same(known.request, request) && isFinal(known)) continue;
      void keepTrying(signal, async () => {
        const latest = await ask(baseUrl, request, signal);
        if (signal.aborted) return true;
        setAnswers((all) => ({
          ...all,
          [id]: { latest, good: latest.result.status === "ok" ? latest : all[id]?.good },
        }));
        return !isTemporary(latest);
      });
    }
  });
  const wishes = JSON.stringify(wanted);
  const pause = view.machineCode ? PAUSE_MS.run : PAUSE_MS.compiled;
  useEffect(() => {
    if (!live) return undefined;
    const stale = new AbortController();
    const timer = setTimeout(() => refresh(stale.signal), pause);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [wishes, live, pause]);

  const plain = (machineCode: boolean | undefined): InstructionSetId =>
    edition.language === "cpp" || machineCode ? "x86" : "bytecode";
  const sources = wanted.map(({ id, title, request }): Source => {
    const { latest, good } = answers[id] ?? {};
    const answer = same(latest?.request, request) ? latest : undefined;
    const other = edition.others?.findIndex(
      (each) => each.toolchain === request.toolchain && each.flags === request.flags,
    );
    const recordedOther = edition.recordings[edition.toolchain]?.others?.[other ?? -1]?.asm;
    const recorded = recordedOther ?? edition.recordings[request.toolchain]?.asm;
    const asRecorded =
      recorded &&
      (recordedOther ?? request.flags === edition.flags) &&
      same(request.files, codeOf(originalInputs(edition).files));
    const shown = asRecorded && !request.machineCode && !same(good?.request.files, request.files) ? undefined : good;
    return {
      id,
      title,
      answer,
      waiting: live && !answer,
      listing:
        (shown?.result as AsmResult | undefined) ??
        recorded ??
        (id === CURRENT ? edition.recordings[edition.toolchain]?.asm : undefined),
      instructionSet: plain(shown?.request.machineCode),
      fresh: shown ? same(shown.request, request) : Boolean(asRecorded),
    };
  });
  const otherRecordings = Object.entries(edition.recordings).filter(
    ([toolchain]) => !wanted.some(({ request }) => request.toolchain === toolchain),
  );
  return [
    ...sources,
    ...otherRecordings.map(([id, { asm }]) => ({
      id,
      title: `Recorded, ${id}`,
      listing: asm,
      instructionSet: plain(false),
      fresh: true,
      answer: undefined,
      waiting: false,
    })),
  ];
}
