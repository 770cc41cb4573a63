import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Nodes, Root } from "mdast";
import { SKIP, visit } from "unist-util-visit";
import * as z from "zod";
import { readYaml } from "../../runner/src/experiments/authoring";
import { courseOf, linkTo } from "../../runner/src/experiments/lessons";
import { shownPath } from "../../runner/src/experiments/load";
import { inlineHtml } from "../../runner/src/experiments/questions";
import { decodeText } from "../../runner/src/protocol/text";
import type { GlossaryEntry } from "../src/course/glossaryEntry";
import { component } from "./component";

const Entries = z.array(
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
  const entries = readYaml(Entries, decodeText(readFileSync(path)), shownPath(path));
  const lessons = courseOf(content).flatMap((part) => part.lessons);
  const terms = entries.value.map((entry, at): GlossaryEntry => {
    const found = lessons.find(({ name }) => name === entry.lesson);
    if (entry.lesson !== undefined && !found)
      throw entries.errorAt([at, "lesson"], `there is no lesson "${entry.lesson}"`);
    const lesson = found && linkTo(found);
    return { ...entry, means: inlineHtml(entry.means), lesson };
  });
  return terms.sort((a, b) => a.term.localeCompare(b.term, "en"));
}

function patternOf({ term, also }: GlossaryEntry): RegExp {
  const forms = [term, ...also].map((form) => form.replace(/[^\w ]/g, "\\$&").replaceAll(" ", "\\s+"));
  return new RegExp(`(?<![\\w-])(${forms.join("|")})(e?s)?(?![\\w-])`, "i");
}

/** Makes each term explain itself where a page first uses it, unless the page defines it, as bold type shows. */
export function explainTerms(tree: Root, terms: readonly GlossaryEntry[], page: string): void {
  // Longest first, so that "cache line" is not taken for "cache".
  const waiting = new Map(
    terms.toSorted((a, b) => b.term.length - a.term.length).map((term) => [term, patternOf(term)]),
  );
  visit(tree, (node, index, parent) => {
    if (node.type === "heading" || node.type === "link" || node.type === "table") return SKIP;
    if (node.type !== "text" || !parent || index === undefined) return undefined;
    for (const [term, pattern] of waiting) {
      const match = pattern.exec(node.value);
      if (!match) continue;
      waiting.delete(term);
      if (parent.type === "strong") continue;
      const { means, lesson } = term;
      (parent.children as Nodes[]).splice(
        index,
        1,
        { type: "text", value: node.value.slice(0, match.index) },
        component("Term", { text: match[0], means, lesson: lesson?.name === page ? undefined : lesson }, "Text"),
        { type: "text", value: node.value.slice(match.index + match[0].length) },
      );
      return index;
    }
    return undefined;
  });
}
