// Installs the package outside the checkout, from `npm pack`'s tarball and from a git URL, and uses each as a teacher would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withProgress } from "../runner/src/cli/terminal";
import type { BenchResult } from "../runner/src/protocol/results";
import { Home } from "../runner/src/toolchains/locations";
import { root } from "./steps";

const EXPECTED_PAGES = {
  "compiler/inlining/": /Recorded/,
  "branches/my-lesson/": /What does reserving/,
  "api/v1/health": /"ok"/,
};
/** The value of an `href` or a `src` that starts with a slash. */
const ABSOLUTE_PATH = /(?<=(?:href|src)="?)\/[^" >]*/g;

const scratch = mkdtempSync(join(tmpdir(), "hotpath-package-"));
chmodSync(scratch, 0o755);
/** An installed package runs from a copy in here. Those that this script causes are removed at its end. */
const copies = join(new Home().path, "packages");
const listCopies = (): string[] => (existsSync(copies) ? readdirSync(copies) : []);
const copiesBefore = listCopies();
// As a shell would have it, without npm's own variables.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|HOTPATH_OWN)/.test(name)),
);
const run = (cwd: string, program: string, args: string[], variables = {}): string =>
  execFileSync(program, args, {
    cwd,
    env: { ...env, ...variables },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });

/** Every file under the folder, with the time when it last changed. */
const snapshotOf = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map(
    (name) => `${name} ${statSync(join(folder, name)).mtimeMs}`,
  );

async function useAsTeacher(folder: string, hotpath: string, installed: string): Promise<void> {
  const before = snapshotOf(installed);
  const own = { HOTPATH_OWN: join(folder, "own") };
  mkdirSync(own.HOTPATH_OWN);
  run(folder, hotpath, ["toolchains", "install"]);
  run(folder, hotpath, ["new", "my-lesson", "--part", "branches"], own);
  const json = run(folder, hotpath, ["bench", "own/examples/my-lesson/snippet.cpp", "--json"]);
  const result = JSON.parse(json) as BenchResult;
  assert.equal(result.comparisons.length, 1);

  const server = spawn(hotpath, ["serve", "--port", "0", "--data", "data"], {
    cwd: folder,
    env: { ...env, ...own },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "close");
  try {
    const [printed] = (await Promise.race([once(server.stdout, "data"), ended])) as [Buffer];
    const address = /http:\S+/.exec(String(printed))?.[0];
    assert.ok(address, "It is serving");
    for (const [path, expected] of Object.entries(EXPECTED_PAGES)) {
      const response = await fetch(address + path);
      assert.match(await response.text(), expected);
    }
  } finally {
    server.kill();
    await ended;
  }
  assert.deepEqual(snapshotOf(installed), before, "Nothing was written into the package");
}

try {
  await withProgress("From the tarball, installed globally", async () => {
    const folder = join(scratch, "packed");
    const tarball = run(scratch, "npm", ["pack", "--silent", root]).trim();
    run(scratch, "npm", ["install", "--global", "--prefix", folder, "--loglevel=error", `./${tarball}`]);
    const hotpath = join(folder, "bin", "hotpath");
    await useAsTeacher(folder, hotpath, join(folder, "lib", "node_modules", "hotpath"));
    run(folder, hotpath, ["build", "--url", "https://example.org/a/course", "--out", "site"]);
    const links = readFileSync(join(folder, "site", "index.html"), "utf8").match(ABSOLUTE_PATH) ?? [];
    const strayLinks = links.filter((link) => !link.startsWith("/a/course/"));
    assert.ok(links.length > 40, "The first page has its links");
    assert.deepEqual(strayLinks, []);
  });
  await withProgress("From a git URL of the last commit, installed in a project", async () => {
    const folder = join(scratch, "project");
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    run(folder, "npm", ["install", "--loglevel=error", `git+${pathToFileURL(root).href}`]);
    await useAsTeacher(
      folder,
      join(folder, "node_modules", ".bin", "hotpath"),
      join(folder, "node_modules", "hotpath"),
    );
  });
} finally {
  rmSync(scratch, { recursive: true });
  const newCopies = listCopies().filter((name) => !copiesBefore.includes(name));
  for (const name of newCopies) rmSync(join(copies, name), { recursive: true });
}
