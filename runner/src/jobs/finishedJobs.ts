// Keeps the results of finished jobs for a while. Each learner has a share, so nobody's results push out another's.
import { LRUCache } from "lru-cache";

interface Finished {
  learner: string;
  /** As JSON, which is how it is sent. Jobs that shared a run share this too. */
  result: Buffer;
}

const KEPT_MS = 30 * 60_000;
/** A learner's share, and the whole, as multiples of the largest result. */
const SHARE = 2;
const WHOLE = 16;
/** About what an entry takes besides its result. */
const ENTRY_BYTES = 512;

const sizeOf = ({ result }: Finished): number => result.length + ENTRY_BYTES;

export class FinishedJobs {
  private readonly jobs: LRUCache<string, Finished>;
  /** Each learner's jobs, oldest first, and their size in all. */
  private readonly shares = new Map<string, { ids: Set<string>; bytes: number }>();
  private readonly shareBytes: number;

  constructor(largestResultBytes: number) {
    this.shareBytes = SHARE * (largestResultBytes + ENTRY_BYTES);
    this.jobs = new LRUCache({
      maxSize: WHOLE * (largestResultBytes + ENTRY_BYTES),
      ttl: KEPT_MS,
      ttlAutopurge: true,
      sizeCalculation: sizeOf,
      onInsert: (job, id) => {
        const share = this.shares.get(job.learner) ?? { ids: new Set<string>(), bytes: 0 };
        share.ids.add(id);
        share.bytes += sizeOf(job);
        this.shares.set(job.learner, share);
      },
      dispose: (job, id) => {
        const share = this.shares.get(job.learner);
        if (!share) return;
        share.ids.delete(id);
        share.bytes -= sizeOf(job);
        if (share.ids.size === 0) this.shares.delete(job.learner);
      },
    });
  }

  get(id: string): Finished | undefined {
    return this.jobs.get(id);
  }

  add(id: string, job: Finished): void {
    const share = this.shares.get(job.learner) ?? { ids: [], bytes: 0 };
    for (const oldest of share.ids) {
      if (share.bytes + sizeOf(job) <= this.shareBytes) break;
      this.jobs.delete(oldest);
    }
    this.jobs.set(id, job);
  }
}
