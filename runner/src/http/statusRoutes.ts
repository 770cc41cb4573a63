// The routes that say what the runner can do: its health, its workers, its toolchains and its API.
import type { FastifyInstance } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import type { Runner } from "../jobs/runner";
import { RunnerInfo, ToolchainInfo } from "../protocol/jobs";
import { Outcome } from "../protocol/results";
import { isReady, RunnerStatus } from "../protocol/workers";

function union<T>(lists: T[][]): T[] {
  return [...new Set(lists.flat())];
}

/** The workers' names are only for those who are signed in. */
function runnerInfoOf({ problem, workers }: RunnerStatus, isSignedIn: boolean): RunnerInfo {
  const ready = workers.filter(isReady);
  const measuring = ready.filter(({ slots }) => slots.measurements > 0);
  const info: RunnerInfo = { present: true, problem, installed: union(ready.map(({ toolchains }) => toolchains)) };
  if (isSignedIn) info.machines = measuring.map(({ name, machine }) => ({ ...machine, name }));
  else info.needsSignIn = true;
  if (measuring.length > 0) {
    info.machine = {
      cores: Math.max(...measuring.map(({ machine }) => machine.cores)),
      features: union(measuring.map(({ features }) => features)),
      libraries: union(measuring.map(({ libraries }) => libraries)),
    };
  }
  return info;
}

export function addStatusRoutes(server: FastifyInstance, runner: Runner, explorer: string | undefined): void {
  const app = server.withTypeProvider<ZodTypeProvider>();
  const config = { access: "reader" } as const;

  const health = { summary: "Whether code can be run", response: { 200: Outcome, 503: Outcome } };
  app.get("/api/v1/health", { config: { access: "anyone" }, schema: health }, async () => {
    await runner.pool.check();
    return { status: "ok" as const, message: "" };
  });

  const status = { summary: "The workers and the queue", response: { 200: RunnerStatus } };
  app.get("/api/v1/status", { schema: status }, () => runner.status());

  const toolchains = { summary: "The pinned toolchains", response: { 200: z.array(ToolchainInfo) } };
  app.get("/api/v1/toolchains", { schema: toolchains }, () => runner.toolchains());

  app.get("/api/v1/openapi.json", { config, schema: { summary: "This document" } }, () => app.swagger());

  const info = { summary: "What the site needs to know of its runner", response: { 200: RunnerInfo } };
  app.get("/runner.json", { config, schema: info }, async (request, reply) => {
    reply.header("Cache-Control", "no-store");
    const isSignedIn = request.learner !== "";
    return { ...runnerInfoOf(await runner.status(), isSignedIn), explorer };
  });
}
