import Prism from "prismjs";
import loadLanguages from "prismjs/components/index.js";
import { escape } from "./highlight";

Object.assign(loadLanguages, { silent: true });

/** Names that people give a fence, and Prism does not know. */
const ALIASES: Record<string, string> = { "c++": "cpp", asm: "nasm" };

/** A fence's code as HTML. It is coloured here, so that no page loads a highlighter. An unknown language stays plain. */
export function colour(code: string, given: string): string {
  const language = ALIASES[given.toLowerCase()] ?? given.toLowerCase();
  if (!Object.hasOwn(Prism.languages, language)) loadLanguages(language);
  const grammar: unknown = Prism.languages[language];
  return typeof grammar === "object" ? Prism.highlight(code, grammar as Prism.Grammar, language) : escape(code);
}
