import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Home } from "@runner/toolchains/locations";
import { toolchainFor } from "@runner/toolchains/pinned";

const tool = (name: string): string =>
  join(new Home().prefix(toolchainFor("cpp", "gcc-16")), "bin", `x86_64-conda-linux-gnu-${name}`);

export interface Fragment {
  syntax: "intel" | "att";
  /** Statements, with semicolons between them. */
  text: string;
}

/** What the real assembler makes of each fragment: its bytes, and the symbols that the linker is to fill in. */
export function assemble(fragments: readonly Fragment[], folder: string): string[] {
  const source = fragments.map(({ syntax, text }, at) => {
    const directive = syntax === "intel" ? ".intel_syntax noprefix" : ".att_syntax";
    return `.section .fragment${at}, "ax"; ${directive}; ${text}\n`;
  });
  const object = join(folder, "fragments.o");
  execFileSync(tool("as"), ["-o", object], { input: source.join("") });
  const dump = execFileSync(tool("objdump"), ["--full-contents", "--reloc", object], { encoding: "utf8" });
  const made = fragments.map(() => "");
  for (const [, at, content] of dump.matchAll(/\.fragment(\d+)\]?:\n((?:(?!Contents|RELOC).+\n)+)/g)) {
    made[Number(at)] += content ?? "";
  }
  return made;
}
