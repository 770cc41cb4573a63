// Keeps jobs off any set of cores among which the kernel does not move threads.
//
// A core that `isolcpus` or a cpuset partition has isolated is left out of load balancing. A thread that may use several
// such cores stays where its parent was, so a job's threads would take turns on one core while the others stood idle.

/** The kernel lists the cores that were isolated at boot in the first, and those of cpuset partitions in the second. */
export const ISOLATED_LISTS = ["/sys/devices/system/cpu/isolated", "/sys/fs/cgroup/cpuset.cpus.isolated"];

export const KEEP_CORES_FREE =
  "Boot with systemd.cpu_affinity=0-1 nohz_full=LIST, where LIST is the other cores, then pass --cores LIST.";

/** As many of the cores as threads can move among: those that are not isolated, or else only the first. */
export function balancedCores(cores: readonly number[], isolated: readonly number[]): number[] {
  const balanced = cores.filter((core) => !isolated.includes(core));
  return balanced.length > 0 ? balanced : cores.slice(0, 1);
}

/** Throws unless threads can move among all of the cores. */
export function requireBalanced(cores: readonly number[], isolated: readonly number[]): void {
  const usable = balancedCores(cores, isolated);
  if (usable.length === cores.length) return;
  const named = cores.filter((core) => isolated.includes(core)).join(",");
  throw new Error(
    `The kernel moves no thread to or from an isolated core (${named}), so a job's threads would share one core and ` +
      `its times would be wrong. Remove isolcpus, or the isolated partition. ${KEEP_CORES_FREE} ` +
      `Until then, pass --cores ${usable.join(",")}.`,
  );
}
