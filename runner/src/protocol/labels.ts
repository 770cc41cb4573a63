export interface Described {
  toolchain: string;
  /** Without the default ones. */
  flags: string;
  /** Equal for builds of the same files. */
  version: string;
  label?: string | undefined;
}

/** Names each of a job's builds by what it differs in from the others. The names are distinct. */
export function labelsOf(builds: readonly Described[]): string[] {
  const values = (part: keyof Described): unknown[] => [...new Set(builds.map((build) => build[part]))];
  const varies = (part: keyof Described): boolean => values(part).length > 1;
  const taken = new Set<string>();
  return builds.map(({ toolchain, flags, version, label }) => {
    const parts = [
      varies("version") && `version ${values("version").indexOf(version) + 1}`,
      varies("toolchain") && toolchain,
      varies("flags") && (flags || (!varies("toolchain") && "default flags")),
    ];
    const wanted = label ?? (parts.filter(Boolean).join(" ") || toolchain);
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} #${copy}`;
    taken.add(name);
    return name;
  });
}

/** The same for builds of one set of files. */
export function labelsOfBuilds(builds: readonly { toolchain: string; flags: string }[]): string[] {
  return labelsOf(builds.map(({ toolchain, flags }) => ({ toolchain, flags: flags.trim(), version: "" })));
}
