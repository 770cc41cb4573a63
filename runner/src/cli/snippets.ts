import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { isLabel } from "../assembly/native";
import { sourceTooLarge } from "../jobs/admission";
import { failedBuild } from "../jobs/results";
import { Runner, snippetJob } from "../jobs/runner";
import type { BuildRequest } from "../protocol/jobs";
import { languageOfFile } from "../protocol/languages";
import type { AsmResult, BenchResult } from "../protocol/results";
import { decodeText } from "../protocol/text";
import {
  describeMachine,
  describeProgress,
  formatTime,
  formatTimeRange,
  verdictSentence,
  WARNING_TEXT,
} from "../protocol/wording";
import { finish, type JsonOption, showStatus, table, UsageError } from "./terminal";

function describeBench({ benchmarks, comparisons, toolchain, flags, machine }: BenchResult): string[] {
  if (benchmarks.length === 0) return [];
  const rows = benchmarks.map(({ name, ns, low, high, rounds, error }) =>
    ns === null || low === null || high === null
      ? [name, "failed", error ?? ""]
      : [name, formatTime(ns), formatTimeRange(low, high), String(rounds)],
  );
  return [
    `${[toolchain?.id, flags].join(" ").trim()} on ${describeMachine(machine)}`,
    table([["Benchmark", "Time", "95% interval", "Rounds"], ...rows]),
    comparisons.map((comparison) => verdictSentence(comparison)).join("\n"),
    benchmarks.flatMap(({ name, warnings }) => warnings.map((code) => `${name}: ${WARNING_TEXT[code]}`)).join("\n"),
  ];
}

function describeAsm({ status, functions }: AsmResult): string[] {
  if (status === "ok" && functions.length === 0) {
    return ["It compiles to no function. A template, or a static or inline function, is only compiled if it is used."];
  }
  return functions.map(({ name, lines }) => {
    const body = lines.map(({ text, sourceLine }) =>
      isLabel(text) ? text : `${String(sourceLine ?? "").padStart(5)}   ${text}`,
    );
    return [`${name}:`, ...body].join("\n");
  });
}

function describe(result: AsmResult | BenchResult, file: string): string {
  const { diagnostics, output, message, status } = result;
  const marks = diagnostics.map((each) => `${file}:${each.line}:${each.column}: ${each.severity}: ${each.message}`);
  const printed = status === "compile-error" && marks.length > 0 ? "" : output.trimEnd();
  const body = "functions" in result ? describeAsm(result) : describeBench(result);
  return [marks.join("\n"), printed, ...body, message].filter(Boolean).join("\n\n");
}

export async function runSnippet(
  kind: "bench" | "asm",
  file: string,
  options: BuildRequest & JsonOption,
): Promise<void> {
  const language = languageOfFile(basename(file));
  if (!language) throw new UsageError(`The language of ${file} is not known. Name it .cpp or .java.`);
  const about = await stat(file).catch(() => undefined);
  if (!about?.isFile()) throw new UsageError(`There is no file ${file}.`);

  const runner = new Runner();
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort()).once("SIGTERM", () => interrupt.abort());
  const { toolchain, flags } = options;
  // As UTF-16 a file is up to twice the size of its text.
  const result =
    about.size > 2 * runner.limits.sourceBytes + 2
      ? failedBuild(kind, sourceTooLarge(runner.limits))
      : await runner.run(snippetJob(kind, { source: decodeText(await readFile(file)), language, toolchain, flags }), {
          signal: interrupt.signal,
          onProgress: (progress) => showStatus(describeProgress(progress)),
        });
  showStatus("");
  await runner.close();
  finish(result, result.status === "ok", options, describe(result, file));
}
