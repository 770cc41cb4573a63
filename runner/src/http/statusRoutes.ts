import type { FastifyInstance } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import { CPU_FEATURES, MACHINE } from "../jobs/machine";
import type { Runner } from "../jobs/runner";
import { messageOf } from "../protocol/failure";
import { RunnerInfo, ToolchainInfo } from "../protocol/jobs";
import { Outcome } from "../protocol/results";

export function addStatusRoutes(server: FastifyInstance, { worker, home }: Runner, explorer: string | undefined): void {
  const app = server.withTypeProvider<ZodTypeProvider>();

  const health = { summary: "Whether code can be run", response: { 200: Outcome, 503: Outcome } };
  app.get("/api/v1/health", { config: { access: "anyone" }, schema: health }, async () => {
    await worker.sandbox();
    return { status: "ok" as const, message: "" };
  });

  const toolchains = { summary: "The pinned toolchains", response: { 200: z.array(ToolchainInfo) } };
  app.get("/api/v1/toolchains", { schema: toolchains }, () => home.toolchains());

  app.get("/api/v1/openapi.json", { config: { access: "reader" }, schema: { summary: "This document" } }, () =>
    app.swagger(),
  );

  const info = { summary: "What the site needs to know of its runner", response: { 200: RunnerInfo } };
  app.get("/runner.json", { config: { access: "reader" }, schema: info }, async (request, reply) => {
    reply.header("Cache-Control", "no-store");
    return {
      present: true,
      ...(request.learner === "" && { needsSignIn: true }),
      explorer,
      machine: { cores: MACHINE.cores, features: CPU_FEATURES, libraries: home.libraries() },
      problem: await worker.sandbox().then(() => null, messageOf),
      installed: home.toolchains().flatMap(({ id, installed }) => (installed ? [id] : [])),
    };
  });
}
