import { cancelled, Failure } from "../protocol/failure";
import type { JobResult } from "../protocol/jobs";
import { type Lane, LANES, type RunnerStatus } from "../protocol/workers";
import { FairLine } from "./fairLine";
import { type Pool, type Station, WorkerLost } from "./pool";
import { failedJob } from "./results";
import { laneOf, type Task } from "./task";
import type { Update } from "./updates";

/** Work to be done once. */
export interface Run {
  task: Task;
  /** Whose turn it takes. */
  learner: string;
  report(update: Update): void;
  finish(result: JobResult): void;
}

/** What is known of a run that has ended, for logs and metrics. */
export interface Ended {
  kind: string;
  status: JobResult["status"];
  worker: string | undefined;
  reruns: number;
  waitMs: number;
  runMs: number;
}

interface Course {
  controller: AbortController;
  arrived: number;
  reruns: number;
  /** Since when no worker could take it. */
  stranded?: number | undefined;
  placed?: { station: Station; since: number; ended: Promise<void> } | undefined;
}

/** A job that has lost two workers may be what kills them. */
const MOST_RERUNS = 1;
const LOST_TWICE =
  "Two workers in a row stopped while they had this job. Run it again, and tell the operator if that goes on.";
const LOOK_AGAIN_MS = 1000;

/** Gives runs to workers. Listings have a lane of their own, so that they never queue behind a measurement. */
export class Scheduler {
  readonly listeners = new Set<(ended: Ended) => void>();
  private readonly lines: Record<Lane, FairLine<Run>> = { measurements: new FairLine(), listings: new FairLine() };
  private readonly courses = new Map<Run, Course>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly pool: Pool,
    /** How long a run waits for a worker to come back. */
    private readonly patienceMs: number,
  ) {
    pool.onChange(() => this.advance());
  }

  waiting(lane: Lane): Run[] {
    return this.lines[lane].entries;
  }

  running(lane: Lane, station?: Station): Run[] {
    return [...this.courses]
      .filter(
        ([run, { placed }]) => placed && laneOf(run.task) === lane && (station ?? placed.station) === placed.station,
      )
      .map(([run]) => run);
  }

  lanes(): RunnerStatus["lanes"] {
    return LANES.map((lane) => {
      const waits = this.waiting(lane).map((run) => performance.now() - (this.courses.get(run) as Course).arrived);
      return {
        lane,
        waiting: waits.length,
        running: this.running(lane).length,
        longestWaitMs: Math.round(Math.max(0, ...waits)),
      };
    });
  }

  /** Why no worker could ever take the task, as things are. */
  obstacle(task: Task): Failure | undefined {
    const absence = this.pool.absence();
    if (absence) return absence;
    const open = this.pool.stations().filter((station) => LANES.some((lane) => station.slots(lane) > 0));
    const lacks = open.map((station) => station.lacks(task));
    const [fewest = []] = lacks.sort((a, b) => a.length - b.length);
    if (fewest.length === 0) return undefined;
    return new Failure("unavailable", `No worker can run this job. The nearest lacks ${fewest.join(", ")}.`);
  }

  add(run: Run): void {
    this.courses.set(run, { controller: new AbortController(), arrived: performance.now(), reruns: 0 });
    this.lines[laneOf(run.task)].add(run);
    this.advance();
  }

  /** For a learner who has joined the run, and must not wait longer for it than for one of their own. */
  offerTurn(run: Run, learner: string): void {
    this.lines[laneOf(run.task)].offerTurn(run, learner);
    this.advance();
  }

  /** Settles once the work has stopped. */
  async drop(run: Run): Promise<void> {
    const course = this.courses.get(run);
    course?.controller.abort(cancelled());
    if (course && !course.placed) this.end(run, failedJob(run.task, cancelled()));
    this.advance();
    await course?.placed?.ended;
  }

  private advance(): void {
    clearTimeout(this.timer);
    for (const lane of LANES) {
      let open = this.openStations(lane);
      for (const run of this.waiting(lane)) {
        const station = open.find((each) => each.lacks(run.task).length === 0 && this.isWithinShare(run, each));
        if (!station) continue;
        this.start(run, station);
        open = this.openStations(lane);
      }
      for (const run of this.waiting(lane)) this.endIfStranded(run);
      this.waiting(lane).forEach((run, index) => run.report({ progress: { phase: "queued", position: index + 1 } }));
    }
    if (LANES.some((lane) => this.waiting(lane).length > 0)) {
      this.timer = setTimeout(() => this.advance(), LOOK_AGAIN_MS).unref();
    }
  }

  /** A learner has one measurement running at a time, and their second listing never takes a worker's last slot. */
  private isWithinShare({ task, learner }: Run, station: Station): boolean {
    const isOwn = (run: Run): boolean => run.learner === learner;
    if (laneOf(task) === "measurements") return !this.running("measurements").some(isOwn);
    const listings = this.running("listings", station);
    return !listings.some(isOwn) || listings.length + 1 < station.slots("listings");
  }

  /** The least busy first, as a listing would pause a measurement. */
  private openStations(lane: Lane): Station[] {
    const load = (station: Station): number =>
      100 * this.running("measurements", station).length + this.running("listings", station).length;
    return this.pool
      .stations()
      .filter((station) => this.running(lane, station).length < station.slots(lane))
      .sort((a, b) => load(a) - load(b));
  }

  private endIfStranded(run: Run): void {
    const course = this.courses.get(run);
    const obstacle = this.obstacle(run.task);
    if (!course) return;
    course.stranded = obstacle && (course.stranded ?? performance.now());
    if (performance.now() - (course.stranded ?? Infinity) >= this.patienceMs)
      this.end(run, failedJob(run.task, obstacle));
  }

  private start(run: Run, station: Station): void {
    const course = this.courses.get(run) as Course;
    const line = this.lines[laneOf(run.task)];
    const { signal } = course.controller;
    const rerun = (error: unknown): void => {
      if (signal.aborted || !(error instanceof WorkerLost)) return this.end(run, failedJob(run.task, error));
      if (error.begun && course.reruns === MOST_RERUNS)
        return this.end(run, failedJob(run.task, new Failure("unavailable", LOST_TWICE)));
      course.reruns += Number(error.begun);
      course.placed = undefined;
      run.report({ partial: null });
      line.putFirst(run);
    };
    line.serve(run);
    course.stranded = undefined;
    run.report({ progress: { phase: "compiling" } });
    const ended = station
      .perform(run.task, run.learner, signal, (update) => run.report(update))
      .then((result) => this.end(run, result), rerun)
      .then(() => this.advance());
    course.placed = { station, since: performance.now(), ended };
  }

  private end(run: Run, result: JobResult): void {
    const { arrived, reruns, placed } = this.courses.get(run) as Course;
    this.courses.delete(run);
    this.lines[laneOf(run.task)].remove(run);
    run.finish(result);
    const now = performance.now();
    const began = placed?.since ?? performance.now();
    const times = { waitMs: Math.round(began - arrived), runMs: Math.round(Math.max(0, now - began)) };
    const { kind } = run.task;
    for (const listener of this.listeners)
      listener({ kind, status: result.status, worker: placed?.station.name, reruns, ...times });
  }
}
