import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { announce, say } from "../runner/src/cli/terminal";
import { messageOf } from "../runner/src/protocol/failure";
import { librariesUsed } from "../runner/src/protocol/libraries";
import { systemsIn } from "../runner/src/systems/catalogue";
import { findDpdk } from "../runner/src/toolchains/dpdk";
import { install } from "../runner/src/toolchains/install";
import { Home } from "../runner/src/toolchains/locations";
import { runMaven } from "../runner/src/toolchains/maven";
import {
  ABSEIL,
  ACTIONLINT,
  BENCHMARK,
  BOOST,
  CLANG_TOOLS,
  MAVEN,
  SYSTEMS,
  toolchainFor,
} from "../runner/src/toolchains/pinned";
import { npmProgram, root, runSteps, succeeds } from "./steps";

const [ICEORYX, QUICKFIX] = ["/usr/include/iceoryx", "/usr/include/quickfix"];
/** Benchmarks' loops and tests' assertions multiply the paths, which the analyser would follow for minutes. */
const SHALLOW = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"];
const run = promisify(execFile);
const home = new Home();
const gcc = toolchainFor("cpp");
await install(home, [gcc, BENCHMARK, ABSEIL, BOOST, CLANG_TOOLS, MAVEN, ACTIONLINT, SYSTEMS], announce);

async function clangTidy(): Promise<boolean> {
  const files = ["examples", "runner", "scripts"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".cpp"))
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
  let clean = true;
  const lane = async (): Promise<void> => {
    for (let file; (file = files.pop());) {
      const content = readFileSync(join(root, file), "utf8");
      const [usesDpdk, usesQuickfix] = [librariesUsed([{ content }]).includes("dpdk"), content.includes("<quickfix/")];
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
          ]
        : [file, "--", ...(file.startsWith("examples/") ? SHALLOW : [])];
      const own = usesDpdk ? dpdkFlags : usesQuickfix ? ["-std=c++14"] : [];
      await run(tidy, ["--quiet", ...subject, ...flags, ...own], { cwd: root }).catch(
        (error: Error & { stdout?: string }) => {
          say(error.stdout || error.message);
          clean = false;
        },
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, lane));
  return clean;
}

function checkstyle(): Promise<boolean> {
  return runMaven(home, ["--file", join(root, "scripts", "checkstyle", "pom.xml"), "checkstyle:check"]).then(
    () => true,
    (error: unknown) => {
      say(messageOf(error));
      return false;
    },
  );
}

const tool = (name: string): string => join(home.prefix(ACTIONLINT), "bin", name);

await runSteps({
  Types: () => succeeds(npmProgram("tsc"), []),
  ESLint: () => succeeds(npmProgram("eslint"), ["--max-warnings", "0"]),
  Prettier: () => succeeds(npmProgram("prettier"), ["--check", "."]),
  actionlint: () => succeeds(tool("actionlint"), ["-shellcheck", tool("shellcheck")]),
  ShellCheck: () => succeeds(tool("shellcheck"), [".ci/run", "docker/with-ca"]),
  "clang-tidy": clangTidy,
  Checkstyle: checkstyle,
});
