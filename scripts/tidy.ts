// Runs clang-tidy on every C++ file, each with the flags that it is built with.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { say } from "../runner/src/cli/terminal";
import { librariesUsed } from "../runner/src/protocol/libraries";
import { systemsIn } from "../runner/src/systems/catalogue";
import { findDpdk } from "../runner/src/toolchains/dpdk";
import type { Home } from "../runner/src/toolchains/locations";
import { ABSEIL, BENCHMARK, BOOST, CLANG_TOOLS, SYSTEMS, toolchainFor } from "../runner/src/toolchains/pinned";
import { root } from "./steps";

const ICEORYX = "/usr/include/iceoryx";
const QUICKFIX = "/usr/include/quickfix";
/** Benchmarks' loops and tests' assertions multiply the paths, which the analyser would follow for minutes. */
const SHALLOW = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"];
/** Parsed once for all the lessons' snippets. Their real builds would find a missing include. */
const COMMON_HEADERS =
  "benchmark/benchmark.h algorithm array atomic chrono immintrin.h map numeric random ranges span string vector";
const run = promisify(execFile);
const gcc = toolchainFor("cpp");

export const TIDY_NEEDS = [gcc, BENCHMARK, ABSEIL, BOOST, CLANG_TOOLS, SYSTEMS];

export async function clangTidy(home: Home): Promise<boolean> {
  const files = ["examples", "runner", "scripts"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".cpp") && !name.startsWith("test/released/"))
      .map((name) => join(folder, name)),
  );
  const versions = existsSync(ICEORYX) ? readdirSync(ICEORYX) : [];
  const iceoryx = versions.map((version) => join(ICEORYX, version));
  const target = "x86_64-conda-linux-gnu";
  const flags = [
    ...["-std=c++20", "-fno-access-control", `--target=${target}`, `--gcc-toolchain=${home.prefix(gcc)}`],
    ...[`--sysroot=${join(home.prefix(gcc), target, "sysroot")}`, "-isystem", join(home.prefix(BENCHMARK), "include")],
    ...["-I", join(root, "runner", "harness", "program"), "-isystem", join(home.prefix(ABSEIL), "include")],
    ...["-I", join(root, "runner", "harness", "challenge"), "-mavx2", "-mfma"],
    ...["-isystem", join(home.prefix(SYSTEMS), "include"), "-isystem", join(home.prefix(BOOST), "include")],
    ...systemsIn(join(root, "examples")).flatMap(({ folder }) =>
      ["include", "src", "bench"].flatMap((part) => ["-iquote", join(folder, part)]),
    ),
    // Experiments whose headers another shares.
    ...["interleaving", "packet-paths"].flatMap((name) => ["-iquote", join(root, "examples", name)]),
    // The benchmarks' optional peers.
    ...["-idirafter", "/usr/include"],
    ...iceoryx.flatMap((folder) => ["-isystem", folder, '-DROUDI="iox-roudi"']),
  ];
  const dpdk = findDpdk();
  const dpdkFlags = [
    ...(dpdk?.includes ?? []).flatMap((folder) => ["-isystem", folder]),
    ...(dpdk?.bsd ? ["-idirafter", join(dpdk.bsd, "..")] : []),
  ];
  const tidy = join(home.prefix(CLANG_TOOLS), "bin", "clang-tidy");
  const scratch = mkdtempSync(join(tmpdir(), "hotpath-tidy-"));
  const header = join(scratch, "common.h");
  const precompiled = join(scratch, "common.pch");
  writeFileSync(header, COMMON_HEADERS.replace(/(\S+) ?/g, "#include <$1>\n"));
  const clang = join(home.prefix(CLANG_TOOLS), "bin", "clang++-22");
  await run(clang, [...flags, "-fpch-instantiate-templates", "-x", "c++-header", header, "-o", precompiled]);
  let clean = true;
  const lane = async (): Promise<void> => {
    for (let file; (file = files.pop());) {
      const content = readFileSync(join(root, file), "utf8");
      const usesDpdk = librariesUsed([{ content }]).includes("dpdk");
      const usesQuickfix = content.includes("<quickfix/");
      if ((usesDpdk && !dpdk) || (usesQuickfix && !existsSync(QUICKFIX))) {
        say(`Skipped ${file}, as ${usesDpdk ? "DPDK" : "QuickFIX"} is not installed.`);
        continue;
      }
      // A challenge's trial and its player are whole only behind a solution.
      const trial = file.endsWith("solution.cpp") && file.replace("solution.cpp", "trial.h");
      const subject = trial
        ? [
            "--checks=-bugprone-suspicious-include",
            "runner/harness/challenge/hotpath_player.h",
            "--",
            "-x",
            "c++",
            "-include",
            file,
            "-include",
            trial,
            ...SHALLOW,
          ]
        : [file, "--", ...(file.startsWith("examples/") ? SHALLOW : [])];
      const common = /^examples\/(challenges\/)?[^/]+\/[^/]+$/.test(file) ? ["-include-pch", precompiled] : [];
      const own = usesDpdk ? dpdkFlags : usesQuickfix ? ["-std=c++14"] : common;
      await run(tidy, ["--quiet", ...subject, ...flags, ...own], { cwd: root }).catch(
        (error: Error & { stdout?: string }) => {
          say(error.stdout || error.message);
          clean = false;
        },
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, lane));
  rmSync(scratch, { recursive: true });
  return clean;
}
