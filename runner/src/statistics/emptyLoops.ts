// Recognises a benchmark whose work the compiler removed, by how it compares with others.
import type { Benchmark } from "../protocol/results";

/** A harness's own loop may take this long for an iteration: three cycles at 2 GHz. */
export const EMPTY_LOOP_NS = 1.5;
/** A benchmark as quick as an empty loop, and this many times as fast as another, needs a checksum to be believed. */
export const IMPLAUSIBLE_SPEEDUP = 100;

/** `peers` are the rows with the same arguments, in any build. */
export function isImplausiblyFast({ ns, checksum }: Benchmark, peers: readonly Benchmark[]): boolean {
  if (ns === null || ns >= EMPTY_LOOP_NS || checksum !== null) return false;
  return peers.some((peer) => peer.ns !== null && peer.ns > IMPLAUSIBLE_SPEEDUP * ns);
}
