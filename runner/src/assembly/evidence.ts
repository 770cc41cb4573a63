import type { Claim } from "../protocol/experiments";
import type { SourceFile } from "../protocol/jobs";
import type { AsmResult, BenchResult } from "../protocol/results";
import { refuteSameResults, refuteTime } from "../statistics/claims";
import { refuteAssembly } from "./claims";

/** What one toolchain made of an experiment. */
export interface Evidence {
  toolchain: string;
  files: readonly SourceFile[];
  asm: AsmResult | undefined;
  bench: BenchResult | undefined;
}

export interface Finding {
  says: string;
  /** Undefined when the claim held. */
  refutation: string | undefined;
}

/** Judges each claim that applies to the toolchain and that the evidence can speak to. */
export function judgeClaims(claims: readonly Claim[], { toolchain, files, asm, bench }: Evidence): Finding[] {
  return claims
    .filter(({ toolchains }) => toolchains?.includes(toolchain) ?? true)
    .flatMap(({ says, assembly, results, time }) => {
      if (assembly && asm) return [{ says, refutation: refuteAssembly(assembly, asm.functions, files) }];
      if (results && bench) return [{ says, refutation: refuteSameResults(bench) }];
      return time && bench?.method ? [{ says, refutation: refuteTime(time, bench) }] : [];
    });
}
