import { stripVTControlCharacters } from "node:util";
import { constantLines } from "../assembly/data/constantLines";
import { normaliseLine } from "../assembly/native/parser";
import { isLabel } from "../assembly/lineKinds";
import { labelIn } from "../assembly/labels";
import type { AsmResult, Diagnostic, ListedFunction } from "../protocol/results";
import type { TheirResult } from "./messages";

const SEVERITIES = ["note", "warning", "error"] as const;
const NOT_OWN = /^(_GLOBAL__|__static_init|__cxx_global|__clang_|(\S+ )?(std|__gnu_cxx|benchmark)::)/;

/** Compiler Explorer's flat lines as functions: those with a line in the learner's file, and their constants. */
export function functionsFrom(asm: TheirResult["asm"], file: string): ListedFunction[] {
  const functions: ListedFunction[] = [];
  const data = new Map<string, string[]>();
  let label = "";
  for (const { text: raw, source } of asm) {
    const heading = /^(?!\.L|\d+:)(\S.*?):\s*(#.*)?$/.exec(raw)?.[1];
    const text = raw.includes("{lambda") ? raw.trim().replace(/\s+/g, " ") : normaliseLine(raw);
    const current = functions.at(-1);
    if (heading !== undefined) functions.push({ name: (label = heading.replace(/^"(.*)"$/, "$1")), file, lines: [] });
    else if (text.startsWith(".") && !isLabel(text)) data.set(label, [...(data.get(label) ?? []), text]);
    else if (text !== "") {
      if (isLabel(text)) label = text.slice(0, -1);
      const own = source && (!source.file || source.mainsource);
      current?.lines.push({ text, sourceLine: (own && source.line) || null });
    }
  }
  return functions
    .filter(({ name, lines }) => !NOT_OWN.test(name) && lines.some(({ sourceLine }) => sourceLine !== null))
    .map(({ name, lines }) => {
      const texts = lines.map(({ text }) => text);
      const used = [...new Set(texts.map(labelIn))].flatMap((each = "") =>
        data.has(each)
          ? constantLines(
              each,
              data.get(each) ?? [],
              texts.filter((text) => labelIn(text) === each),
            )
          : [],
      );
      const parent = /^(.*?) (\[clone |\(\.cold)/.exec(name)?.[1];
      const code = lines.filter(({ text }) => !(isLabel(text) && data.has(text.slice(0, -1))));
      return { name, file, lines: code, ...(parent && { parent }), ...(used.length > 0 && { data: used }) };
    });
}

export function diagnosticsFrom(stderr: TheirResult["stderr"], file: string): Diagnostic[] {
  return stderr.flatMap(({ tag }) => {
    const [, severity, message] =
      /^(?:fatal )?(error|warning): (.*)/s.exec(stripVTControlCharacters(tag?.text ?? "")) ?? [];
    if (!tag?.line || message === undefined) return [];
    return [
      {
        file,
        line: Math.trunc(tag.line),
        column: Math.trunc(tag.column || 1),
        severity: severity as Diagnostic["severity"],
        message,
      },
    ];
  });
}

/** Our result as Compiler Explorer's page expects one. `file` is the main one. */
export function resultFor(result: AsmResult, file: string): TheirResult & Record<string, unknown> {
  const { status, message, diagnostics, functions, libraryFunctions = [] } = result;
  const lines = [...functions, ...libraryFunctions].flatMap((each) => [
    { text: `${each.name}:`, source: null },
    ...[...each.lines, ...(each.data ?? [])].map(({ text, sourceLine, sourceFile = each.file }) => ({
      text: isLabel(text) ? text : `        ${text.replace(/^(\S+) /, (_, word: string) => `${word.padEnd(7)} `)}`,
      source:
        sourceLine === null
          ? null
          : { file: sourceFile === file ? null : sourceFile, line: sourceLine, mainsource: sourceFile === file },
    })),
  ]);
  const labelDefinitions = Object.fromEntries(
    lines.flatMap(({ text }, at) => (isLabel(text) ? [[text.slice(0, -1), at + 1]] : [])),
  );
  const asm = lines.map((line) => {
    const name = labelIn(line.text);
    const startCol = line.text.indexOf(name ?? "") + 1;
    return {
      ...line,
      labels: name && name in labelDefinitions ? [{ name, range: { startCol, endCol: startCol + name.length } }] : [],
    };
  });
  const stderr = diagnostics.map((each) => {
    const text = `${each.severity}: ${each.message}`;
    const tag = { line: each.line, column: each.column, severity: SEVERITIES.indexOf(each.severity) + 1, text };
    return {
      text: `${each.file === file ? "<source>" : each.file}:${each.line}:${each.column}: ${text}`,
      ...(each.file === file && { tag }),
    };
  });
  const failed = status !== "ok";
  return {
    code: failed ? 1 : 0,
    timedOut: status === "time-limit",
    okToCache: !failed,
    labelDefinitions,
    tools: [],
    stdout: [],
    compilationOptions: result.flags.split(" "),
    stderr: failed ? [...stderr, { text: message }] : stderr,
    asm: failed ? [{ text: "<Compilation failed>", source: null }] : asm,
  };
}
