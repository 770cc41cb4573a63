import { timingSafeEqual } from "node:crypto";
import type { FastifyInstance } from "fastify";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { Refusal } from "../course/refusal";
import { hashToken } from "../course/secrets";
import type { Runner } from "../jobs/runner";

const JOB_SECONDS = [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000];

function watchQueue({ queue: { scheduler }, pool }: Runner, registers: Registry[]): void {
  new Gauge({
    name: "hotpath_queue_jobs",
    help: "Runs that are waiting or running.",
    labelNames: ["lane", "state"],
    registers,
    collect() {
      for (const { lane, ...counts } of scheduler.lanes()) {
        for (const state of ["waiting", "running"] as const) this.set({ lane, state }, counts[state]);
      }
    },
  });
  new Gauge({
    name: "hotpath_workers",
    help: "Workers that are connected.",
    labelNames: ["state"],
    registers,
    collect() {
      const states = pool.workers().map((worker) => {
        const { problem, draining } = worker.info();
        return problem !== null ? "unable" : draining ? "draining" : "ready";
      });
      for (const state of ["ready", "draining", "unable"])
        this.set({ state }, states.filter((each) => each === state).length);
    },
  });
  const ended = new Counter({
    name: "hotpath_jobs_total",
    help: "Runs that have ended.",
    labelNames: ["kind", "status"],
    registers,
  });
  const again = new Counter({ name: "hotpath_job_reruns_total", help: "Reruns after a worker was lost.", registers });
  const seconds = (name: string, help: string): Histogram =>
    new Histogram({ name, help, labelNames: ["kind"], buckets: JOB_SECONDS, registers });
  const waits = seconds("hotpath_job_wait_seconds", "Time in the queue.");
  const runs = seconds("hotpath_job_run_seconds", "Time with a worker.");
  scheduler.listeners.add(({ kind, status, reruns, waitMs, runMs }) => {
    ended.inc({ kind, status });
    again.inc(reruns);
    waits.observe({ kind }, waitMs / 1000);
    runs.observe({ kind }, runMs / 1000);
  });
}

/** Logs and counts requests and jobs. In a course, `/metrics` is for instructors and for whoever has the token. */
export function addMonitoring(app: FastifyInstance, runner: Runner, guarded: boolean, token: string | undefined): void {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  watchQueue(runner, [registry]);
  runner.queue.scheduler.listeners.add((ended) => app.log.info(ended, "job ended"));

  const requests = new Histogram({
    name: "hotpath_http_request_seconds",
    help: "Time to answer a request.",
    labelNames: ["method", "route", "code"],
    registers: [registry],
  });
  // The route's pattern, and not the address, so that no token or name is written down.
  app.addHook(
    "onResponse",
    async ({ method, routeOptions: { url: route = "none" }, log }, { statusCode: code, elapsedTime }) => {
      requests.observe({ method, route, code }, elapsedTime / 1000);
      log[code < 400 && method === "GET" ? "debug" : "info"](
        { method, route, code, ms: Math.round(elapsedTime) },
        "request",
      );
    },
  );

  app.get("/metrics", { config: { access: "anyone" }, schema: { hide: true } }, async ({ account, headers }, reply) => {
    const [given, wanted] = [headers.authorization ?? "", `Bearer ${token}`].map((text) =>
      Buffer.from(hashToken(text)),
    );
    const bearer = token && given && wanted && timingSafeEqual(given, wanted);
    if (guarded && !bearer && account?.role !== "instructor") {
      throw new Refusal(403, "Sign in as an instructor, or send HOTPATH_METRICS_TOKEN as a bearer token.");
    }
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
