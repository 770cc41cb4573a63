import { Failure } from "../protocol/failure";
import { nameOf, type Observations, unobserved } from "../statistics/summary";
import type { BenchmarkDefinition, Executable, JobContext } from "../languages/language";
import type { Tally } from "./tally";

/** A build that compiled. `label` is empty if it is the job's only one. */
export interface CompiledBuild {
  executable: Executable;
  /** The same build, made to time each operation by itself, if the job asks for the tail. */
  forTail?: Executable | undefined;
  label: string;
}

/** One build's benchmarks, in source order, and what the learner should know of how they were run. */
export class BenchmarkSet<Built extends Pick<Executable, "notes" | "unoptimised"> = Executable> {
  readonly executable: Built;
  readonly notes: Set<string>;
  private readonly label: string;
  private readonly byName = new Map<string, Tally>();

  constructor(
    { executable, label }: { executable: Built; label: string },
    private readonly context: Pick<JobContext, "cores" | "limits">,
  ) {
    this.executable = executable;
    this.label = label;
    this.notes = new Set(executable.notes);
  }

  get tallies(): Tally[] {
    return [...this.byName.values()];
  }

  get observations(): Observations[] {
    return this.tallies.map((tally) => {
      const warnings = new Set(tally.warnings);
      if (tally.threads > this.context.cores.length) warnings.add("too-few-cores");
      return { ...tally, warnings };
    });
  }

  titled(subject: string): string {
    return this.label === "" ? subject : `${subject} [${this.label}]`;
  }

  /** The entrants' tallies, made on first sight. */
  enrol(entrants: readonly BenchmarkDefinition[]): Tally[] {
    const seen = new Map<string, number>();
    return entrants.map((entrant) => {
      // The same function can be registered twice, as for a test of the method itself.
      const copy = (seen.get(nameOf(entrant)) ?? 0) + 1;
      seen.set(nameOf(entrant), copy);
      return this.tallyOf(copy === 1 ? entrant : { ...entrant, family: `${entrant.family} #${copy}` });
    });
  }

  tallyOf({ family, args, threads, operations = 1, unused = false, unoptimised }: BenchmarkDefinition): Tally {
    const name = nameOf({ family, args });
    const known = this.byName.get(name);
    if (known) return known;
    const { benchmarks: most } = this.context.limits;
    if (this.byName.size === most) {
      throw new Failure("rejected", `A job may have ${most} benchmarks, and this has more. Use fewer arguments.`);
    }
    const observations = unobserved({ family, args, threads, operations, unused });
    if (unoptimised || this.executable.unoptimised) observations.warnings.add("unoptimised-build");
    const tally = { ...observations, title: this.titled(name) };
    this.byName.set(name, tally);
    return tally;
  }
}
