export interface Exit {
  code: number;
  signal: number;
}

/** How a sandbox's threads fared on their cores. */
export interface Scheduling {
  wallNs: number;
  /** The CPU time of all of its threads. */
  ranNs: number;
  /** The CPU time of other programs on its cores. The kernel counts that in ticks, so it can be a little below zero. */
  othersNs: number;
  /** How long its threads waited for a core that was running something else. */
  lostNs: number;
  /** How often the supervisor looked at its threads. */
  looks: number;
  /** The looks at which it was using every core, and had further threads that were ready to run. */
  crowdedLooks: number;
}

function schedulingOf(fields: string[]): Scheduling {
  const [wallNs = 0, ranNs = 0, othersNs = 0, lostNs = 0, looks = 0, crowdedLooks = 0] = fields.map(Number);
  return { wallNs, ranNs, othersNs, lostNs, looks, crowdedLooks };
}

export type LimitKind = "time" | "memory" | "processes" | "disk" | "output";

/** Reads the supervisor's report channel, whose format `supervisor.cpp` describes. */
export class Report {
  readonly files = new Map<string, Buffer>();
  exceededLimit: LimitKind | undefined;
  scheduling: Scheduling | undefined;
  done = false;
  private line = "";
  private file: { name: string; missing: number; chunks: Buffer[] } | undefined;

  constructor(
    private roomForFiles: number,
    private readonly onExit: (command: number, exit: Exit) => void,
    private readonly onHeld: () => void = () => undefined,
  ) {}

  add(chunk: Buffer): void {
    let rest = chunk;
    while (rest.length > 0 && !this.exceededLimit) rest = this.file ? this.addToFile(rest) : this.addToLine(rest);
  }

  private addToFile(chunk: Buffer): Buffer {
    if (!this.file) return chunk;
    const part = chunk.subarray(0, this.file.missing);
    this.file.chunks.push(part);
    this.file.missing -= part.length;
    if (this.file.missing === 0) {
      // The job chose the name, and it may become a path in the build cache.
      if (/^\w[\w.+-]*$/.test(this.file.name)) this.files.set(this.file.name, Buffer.concat(this.file.chunks));
      this.file = undefined;
    }
    return chunk.subarray(part.length);
  }

  private addToLine(chunk: Buffer): Buffer {
    const end = chunk.indexOf("\n");
    this.line += chunk.toString("latin1", 0, end < 0 ? chunk.length : end);
    if (end < 0) return Buffer.alloc(0);
    const [kind, ...fields] = this.line.split(" ");
    const [first = "", second, third] = fields;
    this.line = "";
    if (kind === "exit") this.onExit(Number(first), { code: Number(second), signal: Number(third) });
    if (kind === "held") this.onHeld();
    if (kind === "limit") this.exceededLimit = first as LimitKind;
    if (kind === "scheduling") this.scheduling = schedulingOf(fields);
    if (kind === "done") this.done = true;
    if (kind === "file") {
      // Sparse files and hard links can be larger than the disk that holds them.
      this.roomForFiles -= Number(second);
      if (this.roomForFiles < 0) this.exceededLimit = "disk";
      else this.file = { name: first, missing: Number(second), chunks: [] };
    }
    return this.addToFile(chunk.subarray(end + 1));
  }
}
