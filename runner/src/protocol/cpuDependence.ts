// Tells which listings differ from one worker's CPU to another's.
import type { ListingRequest } from "./jobs";

const NATIVE_FLAG = /(^|\s)-m(arch|tune)=native(\s|$)/;

/**
 * Whether the code that a request lists is made for the CPU of whichever worker makes it, as with `-march=native` or
 * Java's JIT. Any other listing is the same on every worker, since they all have the same pins.
 */
export function dependsOnCpu({ builds, machineCode }: Pick<ListingRequest, "builds" | "machineCode">): boolean {
  return machineCode === true || builds.some(({ flags = "" }) => NATIVE_FLAG.test(flags));
}
