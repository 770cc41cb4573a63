// Keeps the results of finished jobs for a while. Each learner has a share, so nobody's results push out another's.
import { LRUCache } from "lru-cache";

interface FinishedJob {
  learner: string;
  /** The result as it is sent. Jobs that shared a run share this buffer too. */
  resultJson: Buffer;
}

/** One learner's jobs, oldest first, and their total size. */
interface Share {
  ids: Set<string>;
  bytes: number;
}

const KEPT_MS = 30 * 60_000;
/** How many results of the largest size there is room for. */
const RESULTS_PER_LEARNER = 2;
const RESULTS_IN_ALL = 16;
/** About what an entry takes besides its result. */
const ENTRY_BYTES = 512;

function sizeOf({ resultJson }: FinishedJob): number {
  return resultJson.length + ENTRY_BYTES;
}

export class FinishedJobs {
  private readonly jobs: LRUCache<string, FinishedJob>;
  private readonly shares = new Map<string, Share>();
  private readonly shareBytes: number;

  constructor(largestResultBytes: number) {
    const largestEntryBytes = largestResultBytes + ENTRY_BYTES;
    this.shareBytes = RESULTS_PER_LEARNER * largestEntryBytes;
    this.jobs = new LRUCache({
      maxSize: RESULTS_IN_ALL * largestEntryBytes,
      ttl: KEPT_MS,
      ttlAutopurge: true,
      sizeCalculation: sizeOf,
      onInsert: (job, id) => this.addToShare(id, job),
      dispose: (job, id) => this.removeFromShare(id, job),
    });
  }

  get(id: string): FinishedJob | undefined {
    return this.jobs.get(id);
  }

  /** Makes room by dropping the same learner's oldest results. */
  add(id: string, job: FinishedJob): void {
    const share = this.shareOf(job.learner);
    for (const oldestId of share.ids) {
      if (share.bytes + sizeOf(job) <= this.shareBytes) break;
      this.jobs.delete(oldestId);
    }
    this.jobs.set(id, job);
  }

  private shareOf(learner: string): Share {
    return this.shares.get(learner) ?? { ids: new Set(), bytes: 0 };
  }

  private addToShare(id: string, job: FinishedJob): void {
    const share = this.shareOf(job.learner);
    share.ids.add(id);
    share.bytes += sizeOf(job);
    this.shares.set(job.learner, share);
  }

  private removeFromShare(id: string, job: FinishedJob): void {
    const share = this.shareOf(job.learner);
    share.ids.delete(id);
    share.bytes -= sizeOf(job);
    if (share.ids.size === 0) this.shares.delete(job.learner);
  }
}
