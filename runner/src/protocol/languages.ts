export const LANGUAGE_IDS = ["cpp", "java"] as const;
export type LanguageId = (typeof LANGUAGE_IDS)[number];

export const LANGUAGES: Record<LanguageId, { title: string; listing: string; snippetFile: string; source: RegExp }> = {
  cpp: { title: "C++", listing: "Assembly", snippetFile: "snippet.cpp", source: /\.(cpp|cc|cxx|c\+\+)$/i },
  java: { title: "Java", listing: "Bytecode", snippetFile: "Snippet.java", source: /\.java$/i },
};

export function languageOfFile(name: string): LanguageId | undefined {
  return LANGUAGE_IDS.find((id) => LANGUAGES[id].source.test(name));
}
