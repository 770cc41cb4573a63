import { gradeAttempt } from "../../experiments/grading";
import type { Runner } from "../../jobs/runner";
import { ungraded } from "../../protocol/grades";
import type { Progress } from "../../protocol/jobs";
import type { Submission } from "../../protocol/learning";
import type { Database } from "../database/database";
import { recordGrading } from "./gradings";
import { submissionById } from "./submissions";
import type { Syllabus } from "../syllabus";

const MOST_IN_FLIGHT = 64;
/** For those that found the runner's queue full, or that a restore has brought. */
const LOOK_EVERY_MS = 3000;

/** Works through the submissions that have no grade. As that list is in the database, a restart loses none. */
export class GradingQueue {
  private readonly inFlight = new Map<string, { account: number; progress: Progress | null; ended: Promise<void> }>();
  private readonly stopping = new AbortController();
  private readonly timer = setInterval(() => this.look(), LOOK_EVERY_MS).unref();

  constructor(
    private readonly db: Database,
    private readonly challenges: Syllabus["challenges"],
    private readonly runner: Runner,
    private readonly onError: (error: unknown) => void,
  ) {}

  newsOf({ id, grade }: Pick<Submission, "id" | "grade">): Pick<Submission, "progress" | "heldUp"> {
    const heldUp = grade === null ? this.runner.pool.whyUnavailable()?.message : undefined;
    return { progress: this.inFlight.get(id)?.progress ?? null, heldUp: heldUp ?? null };
  }

  /** Starts each learner's oldest, unless they have one under way. */
  look(): void {
    if (this.stopping.signal.aborted || this.runner.pool.whyUnavailable()) return;
    const sql = `SELECT s.id, account, handle, min(at) AS at FROM submissions s JOIN accounts a ON a.id = account
                 WHERE grade IS NULL GROUP BY account ORDER BY at`;
    const busy = new Set([...this.inFlight.values()].map(({ account }) => account));
    try {
      for (const { id, account, handle } of this.db.all<{ id: string; account: number; handle: string }>(sql)) {
        if (busy.has(account) || this.inFlight.size >= MOST_IN_FLIGHT) continue;
        const ended = this.grade(id, handle)
          .catch((error: unknown) => void this.onError(error))
          .then((graded) => {
            this.inFlight.delete(id);
            if (graded) this.look();
          });
        this.inFlight.set(id, { account, progress: null, ended });
      }
    } catch (error) {
      this.onError(error);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.stopping.abort();
    await Promise.all([...this.inFlight.values()].map(({ ended }) => ended));
  }

  /** False if it has to wait for another time. */
  private async grade(id: string, learner: string): Promise<boolean> {
    await Promise.resolve();
    const { source = "", challenge: name = "" } = submissionById(this.db, id) ?? {};
    const challenge = this.challenges.get(name);
    const onProgress = (progress: Progress): void => void Object.assign(this.inFlight.get(id) ?? {}, { progress });
    // A signal of its own, as one that so many jobs listened to would be taken for a leak.
    const signal = AbortSignal.any([this.stopping.signal]);
    const grading = challenge
      ? await gradeAttempt(this.runner, challenge, source, { learner, signal, onProgress })
      : ungraded({ status: "unavailable", message: "This challenge is no longer in the course." });
    if (grading.status === "busy" || grading.status === "cancelled" || grading.cause === "no-worker") return false;
    recordGrading(this.db, id, grading);
    return true;
  }
}
