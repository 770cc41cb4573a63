import { listBytecode } from "../../assembly/bytecode/javap";
import type { ListingOptions } from "../../protocol/jobs";
import type { Build, Language, Listing, JobContext } from "../language";
import { buildSnippet, SUPPLIED_PACKAGE } from "./build";
import { compile } from "./executable";
import { refuseFlag } from "./flags";
import { MOST_FORKS } from "./forks";
import { prepareJvm } from "./jvm";
import { machineCode } from "./machineCode";

async function list(context: JobContext, build: Build, options: ListingOptions): Promise<Listing> {
  const { bytecode, diagnostics } = await buildSnippet(context, build);
  if (options.machineCode) return { functions: await machineCode(context, build, bytecode, options), diagnostics };
  return { functions: listBytecode(bytecode.replaceAll(`${SUPPLIED_PACKAGE}/`, "")), diagnostics };
}

export const java: Language = {
  library: "jmh",
  companionFile: /\.java$/,
  plan: {
    rounds: 8,
    // Starting a JVM and warming it up takes longer than a long loop does, so short loops would save little.
    longLoopMs: 500,
    shortLoopMs: 500,
    allLoopsMs: 8000,
    turnMs: 10,
    maxLiveProcesses: MOST_FORKS,
    budgetMs: 11_000,
    margin: 0.05,
    band: 0.1,
  },
  gradingWarmUpMs: 1000,
  noBenchmarks: "Put `@Benchmark` on a public method, and import `org.openjdk.jmh.annotations.*`.",
  refuseFlag,
  prepare: prepareJvm,
  precompileHeaders: () => undefined,
  list,
  compile,
};
