import type { Remark } from "../../protocol/results";
import { shortName } from "../symbols/mangling";

/** A remark as a compiler gives it. `subject` is the function that was called, if it is about one. */
export interface RawRemark extends Omit<Remark, "message"> {
  subject: string;
  detail: string;
}

const MOST = 300;
const ownName = (path: string): string => path.replace(/^(\/src\/)?(\.\/)*/, "");

/** From `-fopt-info-inline-vec-optimized-missed`. */
export function gccRemarks(report: string, sources: readonly string[]): RawRemark[] {
  const remarks: RawRemark[] = [];
  let unexplained: RawRemark | undefined;
  for (const [, path = "", line, text = ""] of report.matchAll(
    /^([^:\n]+):(\d+):\d+: (?:optimized|missed): +(.*)$/gm,
  )) {
    // The reason, if there is one, is the very next remark.
    if (unexplained && !/^(couldn't vectorize|loop vectorized|Inlin|not inlinable)/.test(text))
      unexplained.detail = text.replace(/^not vectorized[:,] /, "").replace(/\.?(: .*)?$/, "");
    unexplained = undefined;
    if (!sources.includes(ownName(path))) continue;
    const add = (kind: Remark["kind"], subject: string, detail = ""): RawRemark => {
      remarks.push({ file: ownName(path), line: Number(line), kind, subject, detail });
      return remarks.at(-1) as RawRemark;
    };
    const inlined = /^Inlin(?:ing|ed) (.*?)\/\d+ into/.exec(text)?.[1];
    const [, kept, reason] = /^not inlinable: .*?\/\d+ -> (.*)\/\d+, (.*)$/.exec(text) ?? [];
    const bytes = /^loop vectorized using (\d+) byte/.exec(text)?.[1];
    if (inlined) add("inlined", inlined);
    else if (kept) add("not-inlined", kept, reason);
    else if (bytes) add("vectorised", "", `with ${8 * Number(bytes)}-bit vectors`);
    else if (text === "couldn't vectorize loop") unexplained = add("not-vectorised", "");
  }
  return remarks;
}

/** From `-fsave-optimization-record`, which writes one small YAML document for each. */
export function clangRemarks(report: string, sources: readonly string[]): RawRemark[] {
  return report.split(/^--- !/m).flatMap((record): RawRemark[] => {
    const [, path = "", line] = /^DebugLoc: +\{ File: '?([^',]+)'?,\s+Line: (\d+)/m.exec(record) ?? [];
    if (!sources.includes(ownName(path)) || line === "0") return [];
    const field = (name: string): string =>
      new RegExp(`^[ -]*${name}: +'?(.*?)'?$`, "m").exec(record)?.[1]?.replaceAll("''", "'") ?? "";
    const place = { file: ownName(path), line: Number(line) };
    const passed = record.startsWith("Passed");
    if (field("Pass") === "inline") {
      const reasons: Record<string, string> = {
        NoDefinition: "its body is not in this file",
        TooCostly: `its cost of ${field("Cost")} is over the threshold of ${field("Threshold")}`,
      };
      const detail = passed ? "" : (reasons[field("Name")] ?? field("Reason"));
      return [{ ...place, kind: passed ? "inlined" : "not-inlined", subject: field("Callee"), detail }];
    }
    if (field("Name") === "Vectorized") {
      return [
        { ...place, kind: "vectorised", subject: "", detail: `${field("VectorizationFactor")} values at a time` },
      ];
    }
    if (passed || field("Name").startsWith("Interleaving")) return [];
    const strings = [...record.matchAll(/- String: +'?(.*?)'?$/gm)].map(([, text]) => text).join("");
    return [
      {
        ...place,
        kind: "not-vectorised",
        subject: "",
        detail: strings.replace(/^loop not vectorized:? ?/, "").replaceAll("''", "'"),
      },
    ];
  });
}

/** Calls into the language's own runtime are no news, and nor is what registers a benchmark. */
const NO_NEWS = /^(__cxa|_Unwind|__builtin|__clang|_Z|~?(__new_)?allocator$)/;

/** One sentence for each kind of remark on a line. */
export function describeRemarks(remarks: readonly RawRemark[]): Remark[] {
  const groups = new Map<string, RawRemark[]>();
  const placeOf = ({ file, line }: RawRemark): string => `${file}:${line}`;
  const registering = new Set(
    remarks.filter(({ subject }) => subject.includes("RegisterBenchmarkInternal")).map(placeOf),
  );
  for (const remark of remarks) {
    if (NO_NEWS.test(shortName(remark.subject)) || registering.has(placeOf(remark))) continue;
    const key = [remark.file, remark.line, remark.kind, remark.kind === "not-inlined" && remark.detail].join();
    groups.set(key, [...(groups.get(key) ?? []), remark]);
  }
  const sentences = [...groups.values()].map((group): Remark => {
    const { file, line, kind } = group[0] as RawRemark;
    const distinct = (texts: string[]): string[] => [...new Set(texts.filter(Boolean))];
    const names = distinct(group.map(({ subject }) => subject && shortName(subject))).join(", ");
    const details = distinct(group.map(({ detail }) => detail)).join("; ");
    const why = details && `: ${details}`;
    const message = {
      inlined: `Inlined ${names}.`,
      "not-inlined": `Did not inline ${names}${why}.`,
      vectorised: `Vectorised the loop, ${details}.`,
      "not-vectorised": `Did not vectorise the loop${why}.`,
    }[kind];
    return { file, line, kind, message: message.slice(0, 400) };
  });
  return sentences.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line).slice(0, MOST);
}
