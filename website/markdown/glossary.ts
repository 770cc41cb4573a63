// Reads content/glossary.yaml, and attaches each term's definition to its first use on a page.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Nodes, Root } from "mdast";
import { SKIP, visit } from "unist-util-visit";
import * as z from "zod";
import { readYaml, shownPath } from "../../runner/src/experiments/authoring";
import { courseOf, linkTo } from "../../runner/src/experiments/lessons";
import { inlineHtml } from "../../runner/src/experiments/questions";
import { decodeText } from "../../runner/src/protocol/text";
import type { GlossaryEntry } from "../src/course/glossaryEntry";
import { inlineComponent } from "./componentNode";

const AuthoredGlossary = z.array(
  z.strictObject({
    term: z.string().min(1),
    also: z.array(z.string().min(1)).default([]),
    lesson: z.string().optional(),
    means: z.string().min(1),
  }),
);

export function readGlossary(content: string): GlossaryEntry[] {
  const path = join(content, "glossary.yaml");
  if (!existsSync(path)) return [];
  const entries = readYaml(AuthoredGlossary, decodeText(readFileSync(path)), shownPath(path));
  const lessons = courseOf(content).flatMap((part) => part.lessons);
  const terms = entries.value.map((entry, index): GlossaryEntry => {
    const lesson = lessons.find(({ name }) => name === entry.lesson);
    if (entry.lesson !== undefined && !lesson) {
      throw entries.errorAt([index, "lesson"], `there is no lesson "${entry.lesson}"`);
    }
    return { ...entry, means: inlineHtml(entry.means), lesson: lesson && linkTo(lesson) };
  });
  return terms.sort((a, b) => a.term.localeCompare(b.term, "en"));
}

/** Matches any form of the term, or its plural, across line breaks. It does not match part of a word, even a hyphenated one. */
function patternOf({ term, also }: GlossaryEntry): RegExp {
  const forms = [term, ...also].map((form) => {
    const escaped = form.replace(/[^\w ]/g, "\\$&");
    return escaped.replaceAll(" ", "\\s+");
  });
  return new RegExp(`(?<![\\w-])(${forms.join("|")})(e?s)?(?![\\w-])`, "i");
}

/** The nodes that replace a text: what comes before the match, the term, and what comes after it. */
function splitAroundTerm(match: RegExpExecArray, { means, lesson }: GlossaryEntry, page: string): Nodes[] {
  const [text] = match;
  const otherLesson = lesson?.name === page ? undefined : lesson;
  return [
    { type: "text", value: match.input.slice(0, match.index) },
    inlineComponent("Term", { text, means, lesson: otherLesson }),
    { type: "text", value: match.input.slice(match.index + text.length) },
  ];
}

/** Makes each term explain itself where a page first uses it, unless that use is bold, which is how a page defines one. */
export function explainTerms(tree: Root, terms: readonly GlossaryEntry[], page: string): void {
  // Longest first, so that "cache line" is not taken for "cache".
  const longestFirst = terms.toSorted((a, b) => b.term.length - a.term.length);
  const notYetUsed = new Map(longestFirst.map((term) => [term, patternOf(term)]));
  visit(tree, (node, index, parent) => {
    if (node.type === "heading" || node.type === "link" || node.type === "table") return SKIP;
    if (node.type !== "text" || !parent || index === undefined) return undefined;
    for (const [term, pattern] of notYetUsed) {
      const match = pattern.exec(node.value);
      if (!match) continue;
      notYetUsed.delete(term);
      if (parent.type === "strong") continue;
      (parent.children as Nodes[]).splice(index, 1, ...splitAroundTerm(match, term, page));
      // The visit goes on from the same place, because the text before the term may have other terms in it.
      return index;
    }
    return undefined;
  });
}
