import type { Build } from "../languages/language";
import { Failure, messageOf } from "../protocol/failure";
import type { JobRequest, JobResult } from "../protocol/jobs";
import type { AsmResult, BenchResult, BuildOutcome } from "../protocol/results";
import { MACHINE } from "./machine";

export function buildOutcome(build: Build | undefined): BuildOutcome {
  return {
    status: "ok",
    message: "",
    diagnostics: [],
    toolchain: build ? { id: build.toolchain.id, version: build.toolchain.version } : null,
    flags: build?.flags.join(" ") ?? "",
    machine: MACHINE,
    output: "",
  };
}

/** Anything that is not a `Failure` is the runner's own trouble, such as its disk being full. */
export function asFailure(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure("unavailable", `The runner failed: ${messageOf(error)}`);
}

export function failedBuild(kind: JobRequest["kind"], error: unknown, build?: Build): BenchResult | AsmResult {
  const { outcome, evidence } = asFailure(error);
  const { diagnostics = [], output = "" } = evidence;
  const empty = kind === "asm" ? { functions: [] } : { benchmarks: [], comparisons: [], method: null };
  return { ...buildOutcome(build), ...outcome, diagnostics, output, ...empty };
}

export function jobResult(builds: (BenchResult | AsmResult)[]): JobResult {
  const { status = "ok", message = "", cause } = builds.find((build) => build.status !== "ok") ?? {};
  return { status, message, ...(cause && { cause }), builds };
}
