import { existsSync } from "node:fs";
import { chmod, readdir, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { Failure } from "../protocol/failure";
import type { SandboxParts } from "../sandbox/command";
import { chooseBubblewrap } from "./bubblewrap";
import { type Home, installCommand, packageRoot } from "./locations";
import { digest, SANDBOX, toolchainFor } from "./pinned";
import { runProgram } from "./programs";

/** Locates what the sandbox is made of, compiling its supervisor the first time. */
export async function sandboxParts(home: Home): Promise<SandboxParts> {
  const compiler = toolchainFor("cpp");
  if (!home.has(SANDBOX) || !home.has(compiler)) {
    throw new Failure("unavailable", `The sandbox and compilers are not installed. Run: ${installCommand()}`);
  }
  const prefix = home.prefix(SANDBOX);
  const folder = join(packageRoot(), "runner", "harness", "sandbox");
  const source = join(folder, "supervisor.cpp");
  const texts = await Promise.all((await readdir(folder)).sort().map((name) => readFile(join(folder, name), "utf8")));
  const supervisor = join(prefix, `supervisor-${digest(texts).slice(0, 12)}`);
  if (!existsSync(supervisor)) {
    const partial = `${supervisor}.${crypto.randomUUID()}`;
    const flags = ["-O2", "-std=c++20", "-s", "-static-libstdc++", "-static-libgcc"];
    await runProgram(join(home.prefix(compiler), compiler.driver), [...flags, source, "-o", partial]);
    await chmod(partial, 0o755);
    await rename(partial, supervisor);
  }
  return {
    bubblewrap: await chooseBubblewrap(join(prefix, "bin", "bwrap")),
    libc: join(prefix, "x86_64-conda-linux-gnu", "sysroot", "lib64"),
    supervisor,
  };
}
