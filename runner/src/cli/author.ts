import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { createServer } from "../http/server";
import { Runner } from "../jobs/runner";
import { packageRoot } from "../toolchains/locations";
import { courseRoot, overlay, ownRoot } from "./folders";
import { docusaurusProgram } from "./site";

/** Serves the site from its sources, reloading the page as they change, with a runner behind it. */
export async function author({ port }: { port: number }): Promise<void> {
  const runner = new Runner();
  const app = await createServer(runner, {});
  const HOTPATH_AUTHOR_RUNNER = await app.listen({ port: 0, host: "127.0.0.1" });
  const own = ownRoot();
  const HOTPATH_SITE_ROOT = courseRoot();
  const copy = (from: string): void => {
    try {
      overlay(from, HOTPATH_SITE_ROOT);
    } catch {
      // An editor's temporary file has gone meanwhile, and that is a change too.
    }
  };
  const watcher = own && watch(own, { recursive: true }, () => copy(own));
  const options = ["--host", "127.0.0.1", "--port", String(port), "--no-open"];
  const site = spawn(process.execPath, [docusaurusProgram(), "start", "website", ...options], {
    cwd: packageRoot(),
    env: { ...process.env, HOTPATH_AUTHOR_RUNNER, HOTPATH_SITE_ROOT, NODE_ENV: "development", NO_UPDATE_NOTIFIER: "1" },
    stdio: "inherit",
  });
  const stop = (): void => void site.kill();
  process.once("SIGINT", stop).once("SIGTERM", stop);
  const [code] = (await once(site, "close")) as [number | null];
  if (watcher) watcher.close();
  await runner.close();
  await app.close();
  process.exitCode = code ? 1 : 0;
}
