import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { Failure, messageOf } from "../protocol/failure";
import type { SanitizerId } from "../protocol/sanitizers";
import type { Home } from "../toolchains/locations";
import { ABSEIL, type Component, digest, SYSTEMS, type Toolchain } from "../toolchains/pinned";
import { runProgram } from "../toolchains/programs";
import type { System } from "./catalogue";

/** Every system's CMakeLists.txt has these. */
export type Target = "program" | "tests" | "bench";

export interface SystemBuild {
  system: System;
  toolchain: Toolchain;
  sanitize?: SanitizerId | undefined;
}

/** So that nothing of the user's own set-up for other projects gets in. */
const CLEAN = { CXXFLAGS: "", LDFLAGS: "", CMAKE_PREFIX_PATH: "", CMAKE_TOOLCHAIN_FILE: undefined };

export const componentsOf = ({ toolchain }: SystemBuild): Component[] => [
  toolchain,
  toolchain.libraries,
  ABSEIL,
  SYSTEMS,
];

export function flagsOf({ sanitize }: SystemBuild): string[] {
  // With its checks for null, gcc cannot compile Abseil.
  const unchecked = sanitize === "undefined" ? ["-fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute"] : [];
  return sanitize
    ? ["-O1", "-g1", `-fsanitize=${sanitize}`, "-fno-sanitize-recover=all", ...unchecked]
    : ["-O3", "-DNDEBUG"];
}

function settingsOf(home: Home, build: SystemBuild): string[] {
  const { toolchain } = build;
  const [compiler, libraries, tools] = [home.prefix(toolchain), home.prefix(toolchain.libraries), home.prefix(SYSTEMS)];
  const sysroot =
    toolchain.family === "clang" ? [`--sysroot=${join(compiler, "x86_64-conda-linux-gnu", "sysroot")}`] : [];
  const settings = {
    MAKE_PROGRAM: join(tools, "bin", "ninja"),
    CXX_COMPILER: join(compiler, toolchain.driver),
    CXX_FLAGS: [...flagsOf(build), "-Wall", "-Wextra", ...sysroot].join(" "),
    CXX_SCAN_FOR_MODULES: "OFF",
    PREFIX_PATH: [libraries, home.prefix(ABSEIL), tools].join(";"),
    BUILD_RPATH: [libraries, compiler].map((prefix) => join(prefix, "lib")).join(";"),
  };
  return Object.entries(settings).map(([name, value]) => `-DCMAKE_${name}=${value}`);
}

/** Builds what is out of date, outside the sandbox as it is the course's own code. Returns the program's path. */
export async function buildTarget(home: Home, build: SystemBuild, target: Target): Promise<string> {
  const { name, folder } = build.system;
  const settings = settingsOf(home, build);
  const into = join(home.path, "systems", `${name}-${digest([folder, settings]).slice(0, 12)}`);
  const cmake = join(home.prefix(SYSTEMS), "bin", "cmake");
  await mkdir(into, { recursive: true });
  const release = await lockfile.lock(into, { retries: { retries: 1200, minTimeout: 500, maxTimeout: 500 } });
  try {
    // Each time, so that a peer that has since been installed is found.
    await runProgram(cmake, ["-S", folder, "-B", into, "-G", "Ninja", ...settings], CLEAN);
    await runProgram(cmake, ["--build", into, "--target", target], CLEAN);
  } catch (error) {
    throw new Failure("compile-error", `${name} could not be built with ${build.toolchain.id}. ${messageOf(error)}`);
  } finally {
    await release();
  }
  return join(into, target);
}
