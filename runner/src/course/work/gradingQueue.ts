// Feeds the submissions that have no grade to the runner. As that list is in the database, a restart loses none.
import * as z from "zod";
import { gradeAttempt } from "../../experiments/grading";
import type { Runner } from "../../jobs/runner";
import { type Grading, ungraded } from "../../protocol/grades";
import type { Progress } from "../../protocol/jobs";
import type { Submission } from "../../protocol/learning";
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";
import { recordGrading } from "./gradings";
import { submissionById } from "./submissions";

const MOST_IN_FLIGHT = 64;
/** Polling finds the submissions that met a full runner's queue, and those that a restore has brought. */
const POLL_EVERY_MS = 3000;

const WaitingSubmission = z.object({ id: z.string(), account: z.int(), handle: z.string() });
type WaitingSubmission = z.infer<typeof WaitingSubmission>;

interface InFlight {
  account: number;
  progress: Progress | null;
  finished: Promise<void>;
}

/** Each learner's oldest submission that has no grade, the oldest first. */
function oldestWaiting(db: Database): WaitingSubmission[] {
  return db.rows(
    WaitingSubmission,
    `SELECT s.id, account, handle, min(at) AS at FROM submissions s JOIN accounts a ON a.id = account
     WHERE grade IS NULL GROUP BY account ORDER BY at`,
  );
}

function shouldRetryLater({ status, cause }: Grading): boolean {
  return status === "busy" || status === "cancelled" || cause === "no-worker";
}

export class GradingQueue {
  /** By the submission's id. */
  private readonly inFlight = new Map<string, InFlight>();
  private readonly stopping = new AbortController();
  private readonly timer = setInterval(() => this.startWaiting(), POLL_EVERY_MS).unref();

  constructor(
    private readonly db: Database,
    private readonly challenges: Syllabus["challenges"],
    private readonly runner: Runner,
    private readonly onError: (error: unknown) => void,
  ) {}

  statusOf({ id, grade }: Pick<Submission, "id" | "grade">): Pick<Submission, "progress" | "heldUp"> {
    const heldUp = grade === null ? this.runner.pool.whyUnavailable()?.message : undefined;
    return { progress: this.inFlight.get(id)?.progress ?? null, heldUp: heldUp ?? null };
  }

  /** Starts grading each learner's oldest submission, unless they have one under way. */
  startWaiting(): void {
    if (this.stopping.signal.aborted || this.runner.pool.whyUnavailable()) return;
    const busyAccounts = new Set([...this.inFlight.values()].map(({ account }) => account));
    try {
      for (const submission of oldestWaiting(this.db)) {
        const { id, account } = submission;
        if (this.inFlight.size >= MOST_IN_FLIGHT) return;
        if (busyAccounts.has(account)) continue;
        this.inFlight.set(id, { account, progress: null, finished: this.gradeThenContinue(submission) });
      }
    } catch (error) {
      this.onError(error);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.stopping.abort();
    await Promise.all([...this.inFlight.values()].map(({ finished }) => finished));
  }

  private async gradeThenContinue(submission: WaitingSubmission): Promise<void> {
    // This lets the caller add the submission to `inFlight`, before any progress is reported.
    await Promise.resolve();
    let recorded = false;
    try {
      const grading = await this.grade(submission);
      if (!shouldRetryLater(grading)) {
        recordGrading(this.db, submission.id, grading);
        recorded = true;
      }
    } catch (error) {
      this.onError(error);
    }
    this.inFlight.delete(submission.id);
    if (recorded) this.startWaiting();
  }

  private async grade({ id, handle }: WaitingSubmission): Promise<Grading> {
    const submission = submissionById(this.db, id);
    const challenge = submission && this.challenges.get(submission.challenge);
    if (!challenge) return ungraded({ status: "unavailable", message: "This challenge is no longer in the course." });
    const onProgress = (progress: Progress): void => {
      const inFlight = this.inFlight.get(id);
      if (inFlight) inFlight.progress = progress;
    };
    // Each job gets a signal of its own, as Node takes many listeners on one signal for a leak.
    const signal = AbortSignal.any([this.stopping.signal]);
    return gradeAttempt(this.runner, challenge, submission.source, { learner: handle, signal, onProgress });
  }
}
