// Colours the code fences in a lesson's prose as the site is built, so that no page has to load a highlighter.
import Prism from "prismjs";
import loadLanguages from "prismjs/components/index.js";
import { escapeHtml } from "./highlight";

// Prism would otherwise print a warning for a language that it does not know.
Object.assign(loadLanguages, { silent: true });

/** Names that people give a fence, and Prism does not know. */
const ALIASES: Record<string, string> = { "c++": "cpp", asm: "nasm" };

/** A fence's code as HTML. An unknown language stays plain. */
export function highlightFence(code: string, fenceLanguage: string): string {
  const language = ALIASES[fenceLanguage.toLowerCase()] ?? fenceLanguage.toLowerCase();
  if (!Object.hasOwn(Prism.languages, language)) loadLanguages(language);
  // Besides its grammars, `Prism.languages` has functions such as `extend`.
  const grammar: unknown = Prism.languages[language];
  return typeof grammar === "object" ? Prism.highlight(code, grammar as Prism.Grammar, language) : escapeHtml(code);
}
