import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { LoadContext, Plugin } from "@docusaurus/types";
import { buildsOf, experimentNames, loadExperiment } from "../../runner/src/experiments/load";
import { LANGUAGE_IDS, languageOfFile, LANGUAGES } from "../../runner/src/protocol/languages";
import { type PlaygroundData, type Snippet, snippetOf } from "../src/snippet/snippet";
import { toolchainsOf } from "./embeds";

/** Titles, by file in examples/templates. The playground opens on the first. */
const TEMPLATES = {
  "function.cpp": "A function",
  "benchmark.cpp": "Two benchmarks",
  "latency.cpp": "A latency histogram",
  "Totals.java": "Two benchmarks",
};

function shelfOf(examples: string): PlaygroundData {
  const toolchains = { cpp: toolchainsOf("cpp"), java: toolchainsOf("java") };
  const plain = (title: string, name: string, content: string): Snippet =>
    snippetOf(title, languageOfFile(name) ?? "cpp", [{ name, content }], toolchains);
  const lessons = experimentNames(examples).flatMap((folder) => {
    const { title, axes, editions } = loadExperiment(join(examples, folder));
    return editions.map(({ language, files, toolchains: [own], flags, others, baseline, diff }): Snippet => ({
      title,
      axes,
      language,
      flags,
      baseline,
      diff,
      toolchain: own.id,
      view: {},
      others: buildsOf({ flags, others }, own).slice(1),
      files: files.map(({ name, content }) => ({ name, content })),
    }));
  });
  const templates = [
    ...Object.entries(TEMPLATES).map(([name, title]) =>
      plain(title, name, readFileSync(join(examples, "templates", name), "utf8")),
    ),
    ...LANGUAGE_IDS.map((language) => plain("A blank file", LANGUAGES[language].snippetFile, "")),
  ];
  return { toolchains, lessons, templates };
}

/** Adds the playground's page, with the snippets that it offers. */
export function playgroundPlugin({ baseUrl }: LoadContext, options: unknown): Plugin {
  const { examples } = options as { examples: string };
  return {
    name: "playground",
    async contentLoaded({ actions }) {
      const shelf = await actions.createData("shelf.json", JSON.stringify(shelfOf(examples)));
      actions.addRoute({
        path: `${baseUrl}playground`,
        component: "@site/src/playground/Playground.tsx",
        modules: { data: shelf },
        exact: true,
      });
    },
  };
}
