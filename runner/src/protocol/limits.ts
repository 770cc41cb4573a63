const KiB = 1024;
const MiB = 1024 * KiB;
const GiB = 1024 * MiB;

export const MOST_BUILDS = 8;
export const MOST_FILES = 32;
export const SHORTEST_PASSWORD = 10;
export const SUBMISSIONS_PER_PAGE = 50;
export const LONGEST_COMMENT = 2000;
/** Feedback from fewer students than this is not shown, as it would be easy to put a name to. */
export const FEWEST_RESPONSES = 3;

export const DEFAULT_LIMITS = {
  sourceBytes: 256 * KiB,
  dataBytes: MiB,
  compileSeconds: 30,
  compileMemoryBytes: 2 * GiB,
  runSeconds: 30,
  runMemoryBytes: 2 * GiB,
  processes: 256,
  diskBytes: 256 * MiB,
  outputKeptBytes: 64 * KiB,
  outputBytes: 16 * MiB,
  resultBytes: 8 * MiB,
  benchmarks: 200,
  waitingPerLearner: 3,
  waitingListingsPerLearner: 32,
  waiting: 256,
  workerSilenceSeconds: 10,
  workerWaitSeconds: 45,
  cacheBytes: 2 * GiB,
};
export type Limits = typeof DEFAULT_LIMITS;

const UNITS: Record<string, number> = { "": 1, kib: KiB, mib: MiB, gib: GiB };

/** `runSeconds` is set by `HOTPATH_LIMIT_RUN_SECONDS`, and so on. */
function variableOf(limit: string): string {
  return `HOTPATH_LIMIT_${limit.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
}

export function limitsFrom(environment: Record<string, string | undefined>): Limits {
  const limits = { ...DEFAULT_LIMITS };
  const names = Object.keys(limits) as (keyof Limits)[];
  for (const [variable, text = ""] of Object.entries(environment)) {
    if (!variable.startsWith("HOTPATH_LIMIT_") || text === "") continue;
    const name = names.find((each) => variableOf(each) === variable);
    if (!name) throw new Error(`${variable} is not a limit. The limits are ${names.map(variableOf).join(", ")}.`);
    const [, digits, unit = ""] = /^\s*(\d+)\s*([a-z]*)\s*$/i.exec(text) ?? [];
    const isSize = name.endsWith("Bytes");
    const value = Number(digits) * (isSize || unit === "" ? (UNITS[unit.toLowerCase()] ?? NaN) : NaN);
    if (!(value > 0)) {
      throw new Error(`${variable} is "${text}". Give a whole number above 0${isSize ? ", such as 512MiB" : ""}.`);
    }
    limits[name] = value;
  }
  return limits;
}

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= GiB ? ["GiB", GiB] : bytes >= MiB ? ["MiB", MiB] : ["KiB", KiB];
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}
