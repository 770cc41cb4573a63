// Logs and counts requests and jobs, and serves the counts to Prometheus at /metrics.
import { timingSafeEqual } from "node:crypto";
import type { FastifyInstance } from "fastify";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { Refusal } from "../course/refusal";
import { hashToken } from "../course/secrets";
import type { Pool } from "../jobs/pool";
import type { Runner } from "../jobs/runner";
import type { Scheduler } from "../jobs/scheduler";
import type { WorkerInfo } from "../protocol/workers";

const JOB_SECONDS_BUCKETS = [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000];
const EVENT_LOOP_SAMPLING_MS = 100;
const WORKER_STATES = ["ready", "draining", "unable"] as const;

export interface MetricsAccess {
  /** True in a course, where the metrics are only for instructors and for whoever has the token. */
  restricted: boolean;
  token: string | undefined;
}

function stateOf({ problem, draining }: WorkerInfo): (typeof WORKER_STATES)[number] {
  if (problem !== null) return "unable";
  return draining ? "draining" : "ready";
}

function countWorkers(pool: Pool, registers: Registry[]): void {
  new Gauge({
    name: "hotpath_workers",
    help: "Workers that are connected.",
    labelNames: ["state"],
    registers,
    collect() {
      for (const state of WORKER_STATES) {
        const workers = pool.workers().filter((worker) => stateOf(worker.info()) === state);
        this.set({ state }, workers.length);
      }
    },
  });
}

function countUnfinishedTasks(scheduler: Scheduler, registers: Registry[]): void {
  new Gauge({
    name: "hotpath_queue_jobs",
    help: "Runs that are waiting or running.",
    labelNames: ["lane", "state"],
    registers,
    collect() {
      for (const { lane, waiting, running } of scheduler.lanes()) {
        this.set({ lane, state: "waiting" }, waiting);
        this.set({ lane, state: "running" }, running);
      }
    },
  });
}

function recordEndedTasks(app: FastifyInstance, scheduler: Scheduler, registers: Registry[]): void {
  const ended = new Counter({
    name: "hotpath_jobs_total",
    help: "Runs that have ended.",
    labelNames: ["kind", "status"],
    registers,
  });
  const reruns = new Counter({ name: "hotpath_job_reruns_total", help: "Reruns after a worker was lost.", registers });
  const byKind = { labelNames: ["kind"], buckets: JOB_SECONDS_BUCKETS, registers };
  const waitSeconds = new Histogram({ name: "hotpath_job_wait_seconds", help: "Time in the queue.", ...byKind });
  const runSeconds = new Histogram({ name: "hotpath_job_run_seconds", help: "Time with a worker.", ...byKind });
  scheduler.listeners.add((summary) => {
    const { kind, status } = summary;
    ended.inc({ kind, status });
    reruns.inc(summary.reruns);
    waitSeconds.observe({ kind }, summary.waitMs / 1000);
    runSeconds.observe({ kind }, summary.runMs / 1000);
    app.log.info(summary, "job ended");
  });
}

function recordRequests(app: FastifyInstance, registers: Registry[]): void {
  const seconds = new Histogram({
    name: "hotpath_http_request_seconds",
    help: "Time to answer a request.",
    labelNames: ["method", "route", "code"],
    registers,
  });
  app.addHook("onResponse", async (request, reply) => {
    // The route's pattern, and not the address, so that no token or name is written down.
    const labels = { method: request.method, route: request.routeOptions.url ?? "none", code: reply.statusCode };
    const { elapsedTime } = reply;
    seconds.observe(labels, elapsedTime / 1000);
    const isRoutine = labels.method === "GET" && labels.code < 400;
    request.log[isRoutine ? "debug" : "info"]({ ...labels, ms: Math.round(elapsedTime) }, "request");
  });
}

/** Hashing gives both sides the same length, which `timingSafeEqual` needs. */
function hasBearerToken(authorization: string | undefined, token: string | undefined): boolean {
  if (!token) return false;
  const given = Buffer.from(hashToken(authorization ?? ""));
  const wanted = Buffer.from(hashToken(`Bearer ${token}`));
  return timingSafeEqual(given, wanted);
}

export function addMonitoring(app: FastifyInstance, { queue, pool }: Runner, access: MetricsAccess): void {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: EVENT_LOOP_SAMPLING_MS });
  countUnfinishedTasks(queue.scheduler, [registry]);
  countWorkers(pool, [registry]);
  recordEndedTasks(app, queue.scheduler, [registry]);
  recordRequests(app, [registry]);

  app.get("/metrics", { config: { access: "anyone" }, schema: { hide: true } }, async ({ account, headers }, reply) => {
    const isInstructor = account?.role === "instructor";
    if (access.restricted && !isInstructor && !hasBearerToken(headers.authorization, access.token)) {
      throw new Refusal(403, "Sign in as an instructor, or send HOTPATH_METRICS_TOKEN as a bearer token.");
    }
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
