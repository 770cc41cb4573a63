// Builds a C++ case study with CMake and a pinned compiler.
import { join } from "node:path";
import type { Home } from "../toolchains/locations";
import { ABSEIL, BOOST, SYSTEMS } from "../toolchains/pinned";
import { runProgram } from "../toolchains/programs";
import { type Builder, inBuildFolder, type SystemBuild, type Target } from "./builder";

/** So that nothing of the user's own set-up for other projects gets in. */
const CLEAN_ENVIRONMENT = { CXXFLAGS: "", LDFLAGS: "", CMAKE_PREFIX_PATH: "", CMAKE_TOOLCHAIN_FILE: undefined };

function flagsOf({ sanitize, system }: SystemBuild): string[] {
  if (!sanitize) return [system.optimise, "-DNDEBUG"];
  const flags = ["-O1", "-g1", `-fsanitize=${sanitize}`, "-fno-sanitize-recover=all"];
  // With its checks for null, gcc cannot compile Abseil.
  if (sanitize === "undefined") flags.push("-fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute");
  return flags;
}

function settingsOf(home: Home, build: SystemBuild): string[] {
  const { toolchain } = build;
  const compiler = home.prefix(toolchain);
  const libraries = home.prefix(toolchain.libraries);
  const tools = home.prefix(SYSTEMS);
  const sysroot =
    toolchain.family === "clang" ? [`--sysroot=${join(compiler, "x86_64-conda-linux-gnu", "sysroot")}`] : [];
  const settings = {
    MAKE_PROGRAM: join(tools, "bin", "ninja"),
    CXX_COMPILER: join(compiler, toolchain.driver),
    CXX_FLAGS: [...flagsOf(build), "-Wall", "-Wextra", ...sysroot].join(" "),
    CXX_SCAN_FOR_MODULES: "OFF",
    PREFIX_PATH: [libraries, home.prefix(ABSEIL), home.prefix(BOOST), tools].join(";"),
    BUILD_RPATH: [libraries, compiler].map((prefix) => join(prefix, "lib")).join(";"),
  };
  return Object.entries(settings).map(([name, value]) => `-DCMAKE_${name}=${value}`);
}

async function buildTarget(home: Home, build: SystemBuild, target: Target): Promise<string[]> {
  const settings = settingsOf(home, build);
  const cmake = join(home.prefix(SYSTEMS), "bin", "cmake");
  return inBuildFolder(home, build, settings, async (folder) => {
    // It is configured each time, so that a peer that has since been installed is found.
    await runProgram(cmake, ["-S", build.system.folder, "-B", folder, "-G", "Ninja", ...settings], CLEAN_ENVIRONMENT);
    await runProgram(cmake, ["--build", folder, "--target", target], CLEAN_ENVIRONMENT);
    return [join(folder, target)];
  });
}

export const cmake: Builder = {
  language: "cpp",
  components: ({ toolchain }) => [toolchain, toolchain.libraries, ABSEIL, BOOST, SYSTEMS],
  flags: flagsOf,
  build: buildTarget,
};
