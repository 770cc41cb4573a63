// Finds the programs that the sandbox is made of, and compiles its supervisor.
import { existsSync } from "node:fs";
import { chmod, readdir, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { Failure } from "../protocol/failure";
import type { SandboxParts } from "../sandbox/command";
import { chooseBubblewrap } from "./bubblewrap";
import { type Home, installCommand, packageRoot } from "./locations";
import { digest, HARNESS_COMPILER, SANDBOX } from "./pinned";
import { runProgram } from "./programs";

/** The path of the supervisor in that folder. It is compiled once for each version of its sources. */
async function buildSupervisor(home: Home, folder: string): Promise<string> {
  const sourceFolder = join(packageRoot(), "runner", "harness", "sandbox");
  const names = (await readdir(sourceFolder)).sort();
  const sources = await Promise.all(names.map((name) => readFile(join(sourceFolder, name), "utf8")));
  const supervisor = join(folder, `supervisor-${digest(sources).slice(0, 12)}`);
  if (existsSync(supervisor)) return supervisor;

  // Another runner may be doing the same, so it gets its name only when it is whole.
  const partial = `${supervisor}.${crypto.randomUUID()}`;
  const compiler = join(home.prefix(HARNESS_COMPILER), HARNESS_COMPILER.driver);
  const flags = ["-O2", "-std=c++20", "-s", "-static-libstdc++", "-static-libgcc"];
  await runProgram(compiler, [...flags, join(sourceFolder, "supervisor.cpp"), "-o", partial]);
  await chmod(partial, 0o755);
  await rename(partial, supervisor);
  return supervisor;
}

export async function sandboxParts(home: Home): Promise<SandboxParts> {
  if (!home.has(SANDBOX) || !home.has(HARNESS_COMPILER)) {
    throw new Failure("unavailable", `The sandbox and compilers are not installed. Run: ${installCommand()}`);
  }
  const prefix = home.prefix(SANDBOX);
  const supervisor = await buildSupervisor(home, prefix);
  return {
    bubblewrap: await chooseBubblewrap(join(prefix, "bin", "bwrap")),
    libc: join(prefix, "x86_64-conda-linux-gnu", "sysroot", "lib64"),
    supervisor,
  };
}
