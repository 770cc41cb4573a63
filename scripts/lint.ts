import { readdirSync } from "node:fs";
import { join } from "node:path";
import { announce, say } from "../runner/src/cli/terminal";
import { messageOf } from "../runner/src/protocol/failure";
import { install } from "../runner/src/toolchains/install";
import { Home } from "../runner/src/toolchains/locations";
import { runMaven } from "../runner/src/toolchains/maven";
import { BENCHMARK, CLANG_TOOLS, MAVEN, toolchainFor } from "../runner/src/toolchains/pinned";
import { npmProgram, root, runSteps, succeeds } from "./steps";

const home = new Home();
const gcc = toolchainFor("cpp");
await install(home, [gcc, BENCHMARK, CLANG_TOOLS, MAVEN], announce);

function clangTidy(): boolean {
  const files = ["examples", "runner", "scripts"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".cpp"))
      .map((name) => join(folder, name)),
  );
  const target = "x86_64-conda-linux-gnu";
  const flags = [
    ...["-std=c++20", "-fno-access-control", `--target=${target}`, `--gcc-toolchain=${home.prefix(gcc)}`],
    ...[`--sysroot=${join(home.prefix(gcc), target, "sysroot")}`, "-isystem", join(home.prefix(BENCHMARK), "include")],
    ...["-I", join(root, "runner", "harness", "program")],
  ];
  return succeeds(join(home.prefix(CLANG_TOOLS), "bin", "clang-tidy"), ["--quiet", ...files, "--", ...flags]);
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

await runSteps({
  Types: () => succeeds(npmProgram("tsc"), []),
  ESLint: () => succeeds(npmProgram("eslint"), ["--max-warnings", "0"]),
  Prettier: () => succeeds(npmProgram("prettier"), ["--check", "."]),
  "clang-tidy": clangTidy,
  Checkstyle: checkstyle,
});
