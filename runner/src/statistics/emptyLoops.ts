// Recognises a benchmark whose work the compiler removed, by how it compares with others.
import type { Benchmark } from "../protocol/results";

/**
 * A harness's own loop may take this long: three cycles at 2 GHz. With no checksum to vouch for it, a vast lead at that
 * speed is no result.
 */
export const EMPTY_LOOP_NS = 1.5;
export const INCREDIBLE_LEAD = 100;

/** `peers` are the rows with the same arguments, in any build. */
export function hasIncredibleLead({ ns, checksum }: Benchmark, peers: readonly Benchmark[]): boolean {
  if (ns === null || ns >= EMPTY_LOOP_NS || checksum !== null) return false;
  return peers.some((peer) => peer.ns !== null && peer.ns > INCREDIBLE_LEAD * ns);
}
