// A disk that a test can fill.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";

/** A small disk of its own at that folder. Returns how to fill it, which returns how to make room again. */
export function smallDisk(folder: string, megabytes: number, skip: (when: boolean, why: string) => void) {
  const asRoot = (...command: string[]): boolean =>
    spawnSync("env", [...(process.getuid() === 0 ? [] : ["sudo", "-n"]), ...command]).status === 0;
  mkdirSync(folder, { recursive: true });
  skip(
    !asRoot("mount", "-t", "tmpfs", "-o", `size=${megabytes}m,mode=777`, "tmpfs", folder),
    "Mounting a small disk needs root",
  );
  onTestFinished(() => void asRoot("umount", "--lazy", folder));
  return () => {
    expect(() => writeFileSync(join(folder, ".filler"), Buffer.alloc((megabytes + 1) << 20))).toThrow(/ENOSPC/);
    return () => rmSync(join(folder, ".filler"));
  };
}
