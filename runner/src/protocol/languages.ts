// What each language is called and what it can do. Code outside `languages/` asks this table, and never compares names.
import type { InstructionSetId } from "./instructionSets";

export const LANGUAGE_IDS = ["cpp", "java"] as const;
export type LanguageId = (typeof LANGUAGE_IDS)[number];

/** The tools that only some languages have. Each is named after the field of a job that asks for it. */
export type Tool = "simulate" | "profile" | "sanitize" | "remarks" | "library" | "machineCode";

export interface LanguageInfo {
  title: string;
  snippetFile: string;
  /** Matches the names of its source files. */
  source: RegExp;
  /** What its compiler's listing is written in. */
  instructionSet: InstructionSetId;
  tools: readonly Tool[];
  /** Compiler Explorer's name for the language. */
  explorerId: string;
}

export const LANGUAGES: Record<LanguageId, LanguageInfo> = {
  cpp: {
    title: "C++",
    snippetFile: "snippet.cpp",
    source: /\.(cpp|cc|cxx|c\+\+)$/i,
    instructionSet: "x86",
    tools: ["simulate", "profile", "sanitize", "remarks", "library"],
    explorerId: "c++",
  },
  java: {
    title: "Java",
    snippetFile: "Snippet.java",
    source: /\.java$/i,
    instructionSet: "bytecode",
    tools: ["machineCode"],
    explorerId: "java",
  },
};

/** The language of code that does not say what it is. */
export const DEFAULT_LANGUAGE: LanguageId = "cpp";

/** What a JIT compiler's machine code is written in. */
const MACHINE_CODE: InstructionSetId = "x86";

/** What the id of a connected Compiler Explorer's compiler starts with. */
export const EXPLORER_PREFIX = "ce:";

export function hasTool(language: LanguageId, tool: Tool): boolean {
  return LANGUAGES[language].tools.includes(tool);
}

/** The languages that have a tool, for a message such as "Only C++ benchmarks can be simulated." */
export function languagesWith(tool: Tool): string {
  const titles = LANGUAGE_IDS.filter((id) => hasTool(id, tool)).map((id) => LANGUAGES[id].title);
  return titles.join(" and ");
}

/** The extensions to suggest for a file whose language is not known: ".cpp or .java". */
export function knownExtensions(): string {
  return LANGUAGE_IDS.map((id) => LANGUAGES[id].snippetFile.replace(/^\w+/, "")).join(" or ");
}

export function instructionSetOf(language: LanguageId, machineCode = false): InstructionSetId {
  return machineCode ? MACHINE_CODE : LANGUAGES[language].instructionSet;
}

export function languageOfFile(name: string): LanguageId | undefined {
  return LANGUAGE_IDS.find((id) => LANGUAGES[id].source.test(name));
}

/** What Run should do with code that no experiment describes. */
export function kindOf(code: string): "benchmark" | "program" | "assembly" {
  if (/\bBENCHMARK\w*\(|\bRegisterBenchmark\b|@Benchmark\b/.test(code)) return "benchmark";
  return /[<"]hotpath(_team)?\.h[>"]|\bhotpath\.Report\b/.test(code) ? "program" : "assembly";
}

/** Whether a file is there to be read as the code runs, rather than compiled. */
export const isData = (name: string): boolean => name.endsWith(".csv");
