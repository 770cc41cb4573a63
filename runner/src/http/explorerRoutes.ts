// The routes through which the page uses a connected Compiler Explorer, as the page may ask nothing of any other host.
import type { FastifyInstance } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import type { Explorer } from "../explorer/client";
import { CompilerList, ExplorerRequest } from "../explorer/messages";
import { Failure } from "../protocol/failure";
import { MOST_FILES } from "../protocol/limits";
import { AsmResult, Outcome } from "../protocol/results";
import { setStatus } from "./errors";
import { hangUpSignal } from "./hangUp";
import { LearnerTurns } from "./learnerTurns";

export function addExplorerRoutes(server: FastifyInstance, explorer: Explorer | undefined): void {
  const app = server.withTypeProvider<ZodTypeProvider>();
  // Compiler Explorer has one queue for everybody, and cannot tell this server's learners apart.
  const turns = new LearnerTurns("requests to Compiler Explorer");
  const connected = (): Explorer => {
    if (explorer) return explorer;
    throw new Failure("rejected", "No Compiler Explorer is connected. Set HOTPATH_CE_URL.");
  };

  const compilers = { summary: "Compiler Explorer's compilers", response: { 200: CompilerList, 400: Outcome } };
  app.get("/api/v1/explorer/compilers", { schema: compilers }, () => connected().compilers());

  const refused = z.union([AsmResult, Outcome]);
  const listing = {
    summary: "List code with one of them",
    body: ExplorerRequest,
    response: { 200: AsmResult, 400: refused, 429: Outcome, 503: refused },
  };
  app.post("/api/v1/explorer/asm", { schema: listing }, async (request, reply) => {
    const signal = hangUpSignal(reply);
    const result = await turns.take(request.learner, () => connected().list(request.body, signal));
    setStatus(reply, result.status);
    return reply.send(result);
  });

  const body = z.object({ sessions: z.array(z.unknown()).min(1).max(MOST_FILES) });
  const link = {
    summary: "Store a client state there",
    body,
    response: { 200: z.object({ url: z.string() }), 400: Outcome, 429: Outcome, 503: Outcome },
  };
  app.post("/api/v1/explorer/link", { schema: link }, async (request) => {
    const url = await turns.take(request.learner, () => connected().shorten(request.body));
    return { url };
  });
}
