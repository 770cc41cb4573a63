// A Docusaurus plug-in that sets up the development server for `hotpath author`.
import { join } from "node:path";
import type { LoadContext, Plugin } from "@docusaurus/types";
import type { Folders } from "../../runner/src/experiments/lessons";

/** It passes the page's requests on to the runner, and rebuilds a lesson when a file that the lesson shows changes. */
export function authoringPlugin(_context: LoadContext, options: unknown): Plugin {
  const runnerUrl = process.env.HOTPATH_AUTHOR_RUNNER;
  const { content, examples } = options as Folders;
  const dependenciesLoader = { loader: join(__dirname, "dependencies.cjs"), options: { content, examples } };
  const config = {
    // Compressing would hold back a job's stream of events.
    devServer: { compress: false, proxy: [{ context: ["/api", "/runner.json"], target: runnerUrl }] },
    module: { rules: [{ test: /\.md$/, include: content, enforce: "pre" as const, use: dependenciesLoader }] },
  };
  return { name: "authoring", configureWebpack: () => (runnerUrl ? config : {}) };
}
