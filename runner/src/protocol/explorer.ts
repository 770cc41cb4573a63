import type { LanguageId } from "./languages";

/** Compiler Explorer's names for our languages. */
export const EXPLORER_LANGUAGES: Record<LanguageId, string> = { cpp: "c++", java: "java" };

export const PUBLIC_EXPLORER = "https://godbolt.org/";

/** What our own compilers' ids start with when an instance offers them. */
export const OUR_PREFIX = "hotpath-";

export interface ExplorerCompilers {
  problem: string | null;
  compilers: { id: string; name: string; language: LanguageId; version: string }[];
}
