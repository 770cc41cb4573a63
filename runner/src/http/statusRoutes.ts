import type { FastifyInstance } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import type { Runner } from "../jobs/runner";
import { RunnerInfo, ToolchainInfo } from "../protocol/jobs";
import { Outcome } from "../protocol/results";
import { RunnerStatus } from "../protocol/workers";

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
    const { problem, workers } = await runner.status();
    const able = workers.filter((worker) => worker.problem === null && !worker.draining);
    const measuring = able.filter(({ slots }) => slots.measurements > 0);
    const any = <T>(lists: T[][]): T[] => [...new Set(lists.flat())];
    const signedIn = request.learner !== "";
    return {
      present: true,
      explorer,
      problem,
      installed: any(able.map((worker) => worker.toolchains)),
      ...(signedIn
        ? { machines: measuring.map(({ name, machine }) => ({ ...machine, name })) }
        : { needsSignIn: true }),
      ...(measuring.length > 0 && {
        machine: {
          cores: Math.max(...measuring.map(({ machine }) => machine.cores)),
          features: any(measuring.map(({ features }) => features)),
          libraries: any(measuring.map(({ libraries }) => libraries)),
        },
      }),
    };
  });
}
