import type { Claim } from "../protocol/experiments";
import type { SourceFile } from "../protocol/jobs";
import type { AsmResult, BenchResult, Outcome } from "../protocol/results";
import type { SanitizerId } from "../protocol/sanitizers";
import {
  allowsLatency,
  allowsTail,
  allowsTime,
  refuteLatency,
  refuteProfile,
  refuteSameResults,
  refuteSanitizer,
  refuteTail,
  refuteTime,
} from "../statistics/claims";
import { refuteAssembly } from "./assemblyClaims";

/** What one toolchain made of an experiment. */
export interface Evidence {
  toolchain: string;
  files: readonly SourceFile[];
  asm: AsmResult | undefined;
  /** The listings of further builds, by label. */
  listings?: ReadonlyMap<string, AsmResult>;
  /** Of several builds, all together. */
  bench: BenchResult | undefined;
  sanitized?: Partial<Record<SanitizerId, Outcome>> | undefined;
}

export interface ClaimResult {
  says: string;
  /** Undefined when the claim held. */
  refutation: string | undefined;
  /** With a refutation: the run is too noisy to show the claim, but does not contradict it. */
  undecided?: boolean;
}

export function claimStatusOf({ refutation, undecided }: ClaimResult): "holds" | "unclear" | "fails" {
  if (refutation === undefined) return "holds";
  return undecided ? "unclear" : "fails";
}

/** Judges each claim that applies to the toolchain and that the evidence can speak to. */
export function judgeClaims(claims: readonly Claim[], evidence: Evidence): ClaimResult[] {
  const { toolchain, files, asm, listings, bench, sanitized } = evidence;
  return claims
    .filter(({ toolchains }) => toolchains?.includes(toolchain) ?? true)
    .flatMap(({ says, assembly, results, time, tail, latency, sanitizer, profile }) => {
      const outcome = sanitizer && sanitized?.[sanitizer.use];
      if (sanitizer && outcome) return [{ says, refutation: refuteSanitizer(sanitizer, outcome) }];
      if (profile && bench?.profile) return [{ says, refutation: refuteProfile(profile, bench.profile, files) }];
      const listing = assembly?.build === undefined ? asm : listings?.get(assembly.build);
      if (assembly && listing) return [{ says, refutation: refuteAssembly(assembly, listing.functions, files) }];
      if (latency && bench?.method)
        return [{ says, refutation: refuteLatency(latency, bench), undecided: allowsLatency(latency, bench) }];
      if (tail && bench?.method)
        return [{ says, refutation: refuteTail(tail, bench), undecided: allowsTail(tail, bench) }];
      if (results && bench) return [{ says, refutation: refuteSameResults(bench) }];
      return time && bench?.method
        ? [{ says, refutation: refuteTime(time, bench), undecided: allowsTime(time, bench) }]
        : [];
    });
}
