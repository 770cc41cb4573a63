export const LANGUAGE_IDS = ["cpp", "java"] as const;
export type LanguageId = (typeof LANGUAGE_IDS)[number];

export const LANGUAGES: Record<LanguageId, { title: string; listing: string; snippetFile: string; source: RegExp }> = {
  cpp: { title: "C++", listing: "Assembly", snippetFile: "snippet.cpp", source: /\.(cpp|cc|cxx|c\+\+)$/i },
  java: { title: "Java", listing: "Bytecode", snippetFile: "Snippet.java", source: /\.java$/i },
};

/** What the id of a connected Compiler Explorer's compiler starts with. */
export const EXPLORER_PREFIX = "ce:";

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
