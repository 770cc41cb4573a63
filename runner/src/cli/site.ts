import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Failure } from "../protocol/failure";
import { packageRoot } from "../toolchains/locations";
import { fingerprint, isCurrent } from "./fingerprint.mjs";
import { announce } from "./terminal";

const INPUTS = ["content", "examples", "website", "runner/src", "package-lock.json"];

export const docusaurusProgram = (): string =>
  createRequire(import.meta.url).resolve("@docusaurus/core/bin/docusaurus.mjs");

async function docusaurus(root: string, folder: string, course: boolean): Promise<void> {
  const env = {
    ...process.env,
    NODE_ENV: "production",
    NO_UPDATE_NOTIFIER: "1",
    HOTPATH_COURSE_SITE: course ? "1" : "",
  };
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
  throw new Failure("rejected", `The site did not build.\n${mistakes.size > 0 ? [...mistakes].join("\n") : log}`);
}

/** Builds the website unless it is up to date, and returns its folder. A course's has accounts, and no answers. */
export async function buildSite(course = false): Promise<string> {
  const root = packageRoot();
  const folder = join(root, "website", course ? "build-course" : "build");
  const stamp = join(folder, ".inputs");
  const inputs = fingerprint(root, INPUTS);
  if (!isCurrent(stamp, inputs)) {
    await announce("Building the site", () => docusaurus(root, folder, course));
    await writeFile(stamp, inputs);
  }
  return folder;
}
