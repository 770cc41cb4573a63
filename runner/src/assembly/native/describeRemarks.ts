// Turns a compiler's remarks into one sentence for each kind of remark on a line.
import type { Remark } from "../../protocol/results";
import { shortName } from "../symbols/shortName";
import type { RawRemark } from "./remarks";

const MAX_REMARKS = 300;
const MAX_MESSAGE_LENGTH = 400;
/** Calls into the language's own runtime, which would tell the learner nothing. */
const RUNTIME_FUNCTION = /^(__cxa|_Unwind|__builtin|__clang|_Z|~?(__new_)?allocator$)/;

const positionOf = ({ file, line }: RawRemark): string => `${file}:${line}`;
const distinct = (texts: readonly string[]): string[] => [...new Set(texts.filter(Boolean))];

/** Leaves out calls into the runtime, and every remark on a line that registers a benchmark. */
function interestingRemarks(remarks: readonly RawRemark[]): RawRemark[] {
  const registrations = remarks.filter(({ callee }) => callee.includes("RegisterBenchmarkInternal"));
  const registeringLines = new Set(registrations.map(positionOf));
  return remarks.filter(
    (remark) => !RUNTIME_FUNCTION.test(shortName(remark.callee)) && !registeringLines.has(positionOf(remark)),
  );
}

/** Calls that were not inlined share a sentence only if they also share the reason. */
function groupKeyOf(remark: RawRemark): string {
  const reason = remark.kind === "not-inlined" ? remark.detail : "";
  return [positionOf(remark), remark.kind, reason].join();
}

function describeGroup(group: readonly RawRemark[]): Remark {
  const { file, line, kind } = group[0] as RawRemark;
  const callees = distinct(group.map(({ callee }) => shortName(callee))).join(", ");
  const details = distinct(group.map(({ detail }) => detail)).join("; ");
  const reason = details === "" ? "" : `: ${details}`;
  const messages = {
    inlined: `Inlined ${callees}.`,
    "not-inlined": `Did not inline ${callees}${reason}.`,
    vectorised: `Vectorised the loop, ${details}.`,
    "not-vectorised": `Did not vectorise the loop${reason}.`,
  };
  return { file, line, kind, message: messages[kind].slice(0, MAX_MESSAGE_LENGTH) };
}

export function describeRemarks(remarks: readonly RawRemark[]): Remark[] {
  const groups = new Map<string, RawRemark[]>();
  for (const remark of interestingRemarks(remarks)) {
    const key = groupKeyOf(remark);
    groups.set(key, [...(groups.get(key) ?? []), remark]);
  }
  const described = [...groups.values()].map(describeGroup);
  return described.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line).slice(0, MAX_REMARKS);
}
