import { join } from "node:path";
import type { LoadContext, Plugin } from "@docusaurus/types";
import type { Folders } from "../../runner/src/experiments/lessons";

/** For `hotpath author`: passes the page's requests on to the runner, and rebuilds a lesson when what it shows changes. */
export function authoringPlugin(_context: LoadContext, options: unknown): Plugin {
  const target = process.env.HOTPATH_AUTHOR_RUNNER;
  const { content, examples } = options as Folders;
  const use = { loader: join(__dirname, "dependencies.cjs"), options: { content, examples } };
  const config = {
    // Compressing would hold back a job's stream of events.
    devServer: { compress: false, proxy: [{ context: ["/api", "/runner.json"], target }] },
    module: { rules: [{ test: /\.md$/, include: content, enforce: "pre" as const, use }] },
  };
  return { name: "authoring", configureWebpack: () => (target ? config : {}) };
}
