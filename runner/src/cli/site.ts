import { existsSync, readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Failure } from "../protocol/failure";
import { packageRoot } from "../toolchains/locations";
import { fingerprint, isCurrent } from "../toolchains/fingerprint.mjs";
import { courseRoot, ownRoot } from "./folders";
import { precompress } from "./precompress";
import { withProgress, UsageError } from "./terminal";

const INPUTS = ["website", "runner/src", "runner/harness", "package-lock.json"];

export const docusaurusProgram = (): string =>
  createRequire(import.meta.url).resolve("@docusaurus/core/bin/docusaurus.mjs");

export interface SiteOptions {
  /** A course's site has accounts, and no answers. */
  course?: boolean | undefined;
  /** Where a static site will be published. */
  url?: string | undefined;
  out?: string | undefined;
}

async function docusaurus(root: string, folder: string, settings: NodeJS.ProcessEnv): Promise<void> {
  const env = { ...process.env, ...settings, NODE_ENV: "production", NO_UPDATE_NOTIFIER: "1" };
  const child = spawn(process.execPath, [docusaurusProgram(), "build", "website", "--out-dir", folder], {
    cwd: root,
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => (log += chunk.toString()));
  const [code] = (await once(child, "close")) as [number | null];
  if (code === 0) return;
  // An author needs their own mistakes, and not the bundler's stack around them.
  const mistakes = new Set(log.match(/[^\s"']+\.(?:md|yaml|json):\d+: .*/g));
  const report = mistakes.size > 0 ? [...mistakes].join("\n") : log;
  // The file to mend is the teacher's, and not its copy.
  const located = report.replace(/[^\s"']*dist\/course(?=\/)/g, () => ownRoot() ?? "");
  throw new Failure("rejected", `The site did not build.\n${located}`);
}

/** Builds the website unless it is up to date, and returns its folder. */
export async function buildSite({ course, url = "", out }: SiteOptions = {}): Promise<string> {
  const root = packageRoot();
  const lessons = courseRoot();
  const folder = out ? resolve(out) : join(root, "website", course ? "build-course" : "build");
  const stamp = join(folder, ".inputs");
  if (out && existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(stamp)) {
    throw new UsageError(`${out} has other files in it, which a build would delete. Choose a new folder.`);
  }
  const inputs = [fingerprint(root, INPUTS), fingerprint(lessons, ["content", "examples"]), url, Boolean(course)].join(
    " ",
  );
  if (!isCurrent(stamp, inputs)) {
    const settings = { HOTPATH_COURSE_SITE: course ? "1" : "", HOTPATH_SITE_URL: url, HOTPATH_SITE_ROOT: lessons };
    await withProgress("Building the site", async () => {
      await docusaurus(root, folder, settings);
      await precompress(folder);
    });
    await writeFile(stamp, inputs);
  }
  return folder;
}
