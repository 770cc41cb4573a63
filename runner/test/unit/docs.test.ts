// Checks that the manual's links lead somewhere. The site's build checks those of the lessons, in content/.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { visit } from "unist-util-visit";
import { expect, test } from "vitest";

const REPOSITORY = resolve(import.meta.dirname, "../../..");
/** These tests name pages that they make up. */
const WITH_MADE_UP_PAGES = ["runner/test/unit/docs.test.ts", "runner/test/unit/benchFigures.test.ts"];

/** Matches the start of an address such as https://example.com or mailto:ada@example.com. */
const SCHEME = /^[a-z][a-z0-9+.-]*:/i;
/** Matches docs/PAGE.md and docs/reference/PAGE.md#anchor, unless that is the end of a longer path or address. */
const PAGE_REFERENCE = /(?<![\w/-])docs\/[\w/-]+\.md(?:#[\w-]+)?/g;
/** GitHub drops these from a heading to make its anchor: all but letters, digits, spaces, dashes and underscores. */
const NOT_IN_ANCHOR = /[^\p{L}\p{N} _-]/gu;

/** Texts by their paths from the repository's root. */
type Files = Map<string, string>;

interface Link {
  line: number;
  target: string;
}

function trackedFiles(): Files {
  const listed = execFileSync("git", ["ls-files", "-z"], { cwd: REPOSITORY, encoding: "utf8" });
  const files: Files = new Map();
  for (const path of listed.split("\0")) {
    const fullPath = resolve(REPOSITORY, path);
    // Git still lists a file that has been deleted, until the deletion is staged.
    if (path !== "" && existsSync(fullPath)) files.set(path, readFileSync(fullPath, "utf8"));
  }
  return files;
}

function textOf(node: Nodes): string {
  if ("children" in node) return node.children.map(textOf).join("");
  return node.type === "text" || node.type === "inlineCode" ? node.value : "";
}

/** The anchors that GitHub gives the headings. Two headings "Limits" get `limits` and `limits-1`. */
function anchorsIn(markdown: string): Set<string> {
  const anchors = new Set<string>();
  visit(fromMarkdown(markdown), "heading", (heading) => {
    const plain = textOf(heading).toLowerCase().replace(NOT_IN_ANCHOR, "").replaceAll(" ", "-");
    let anchor = plain;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${plain}-${repeat}`;
    anchors.add(anchor);
  });
  return anchors;
}

function relativeLinksIn(markdown: string): Link[] {
  const links: Link[] = [];
  visit(fromMarkdown(markdown), (node) => {
    if ("url" in node && !SCHEME.test(node.url)) links.push({ line: node.position?.start.line ?? 0, target: node.url });
  });
  return links;
}

function pageReferencesIn(source: string): Link[] {
  // Most of the lines in the repository are in recordings, which name no page.
  if (!source.includes("docs/")) return [];
  const links: Link[] = [];
  for (const [index, text] of source.split("\n").entries()) {
    for (const [target] of text.matchAll(PAGE_REFERENCE)) links.push({ line: index + 1, target });
  }
  return links;
}

/** The path from the repository's root of what a link in that file points at. */
function linkedPath(from: string, path: string): string {
  if (path === "") return from;
  const folder = path.startsWith("/") ? "." : posix.dirname(from);
  return posix.join(folder, decodeURIComponent(path));
}

function isFolder(files: Files, path: string): boolean {
  const prefix = posix.join(path, "/");
  return prefix === "./" || [...files.keys()].some((file) => file.startsWith(prefix));
}

/** Returns a line for each link, and each reference to a page of the manual, that leads nowhere. */
function brokenLinks(files: Files): string[] {
  const anchorsByPage = new Map<string, Set<string>>();
  const exists = (path: string, anchor: string | undefined): boolean => {
    const text = files.get(path);
    if (text === undefined) return isFolder(files, path);
    if (!anchor || !path.endsWith(".md")) return true;
    const anchors = anchorsByPage.get(path) ?? anchorsIn(text);
    anchorsByPage.set(path, anchors);
    return anchors.has(decodeURIComponent(anchor));
  };

  const broken: string[] = [];
  for (const [file, text] of files) {
    const isPage = file.endsWith(".md") && !file.startsWith("content/");
    const links = isPage ? relativeLinksIn(text) : pageReferencesIn(text);
    for (const { line, target } of links) {
      const [path = "", anchor] = target.split("#");
      const fromRoot = isPage ? linkedPath(file, path) : path;
      if (!exists(fromRoot, anchor)) broken.push(`${file}:${line}: ${target}`);
    }
  }
  return broken;
}

test("every relative link in the manual, and every reference to one of its pages, leads somewhere", () => {
  const files = trackedFiles();
  expect(files.has("README.md")).toBe(true);
  for (const path of WITH_MADE_UP_PAGES) files.set(path, "");
  expect(brokenLinks(files)).toEqual([]);
});

const GUIDE = "# Guide\n\n## The `check` command, again\n\n## Limits\n\n## Limits\n\n```sh\n# A comment\n```\n";

function brokenLinksIn(path: string, text: string): string[] {
  const files: Files = new Map([
    ["docs/guide.md", GUIDE],
    [path, text],
  ]);
  return brokenLinks(files);
}

test.each([
  "[a](../guide.md#the-check-command-again)",
  "[a](../guide.md#limits-1)",
  "[a](/docs/guide.md)",
  "[a](../../docs/)",
  "# Top\n[a](#top)",
  "[a](https://example.com/missing.md)",
  "`[a](missing.md)`",
])("%j is not a broken link", (markdown) => {
  expect(brokenLinksIn("docs/reference/page.md", markdown)).toEqual([]);
});

test.each([
  ["[a](guide.md)", "guide.md"],
  ["[a](../guide.md#limits-2)", "../guide.md#limits-2"],
  ["[a](../guide.md#a-comment)", "../guide.md#a-comment"],
  ["[a](#limits)", "#limits"],
  ["![a](missing.png)", "missing.png"],
  ["[a]: missing.md", "missing.md"],
  ["| [a](missing.md) | b |", "missing.md"],
])("%j is a broken link", (markdown, target) => {
  expect(brokenLinksIn("docs/reference/page.md", markdown)).toEqual([`docs/reference/page.md:1: ${target}`]);
});

test("a reference in source must name a page and an anchor that exist", () => {
  const source = [
    "// See docs/guide.md#limits.",
    "// See https://example.com/docs/theirs.md.",
    "// See docs/missing.md.",
    'fail("Read docs/guide.md#gone.");',
  ].join("\n");
  expect(brokenLinksIn("src/a.ts", source)).toEqual(["src/a.ts:3: docs/missing.md", "src/a.ts:4: docs/guide.md#gone"]);
});
