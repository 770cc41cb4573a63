// The routes that submit, follow and cancel jobs, and the two short forms that wait for a snippet's result.
import { Readable } from "node:stream";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import { toJobRequest } from "../jobs/requestBodies";
import { failedBuild } from "../jobs/results";
import { type Caller, type Runner, snippetJob } from "../jobs/runner";
import { Job, JobRequestBody, SnippetRequest } from "../protocol/jobs";
import { AsmResult, BenchResult, Outcome } from "../protocol/results";
import { setStatus } from "./errors";
import { hangUpSignal } from "./hangUp";
import { streamJob } from "./jobEvents";

export const JobParams = z.object({ id: z.string() });
/** In a course, a job is open only to the learner who submitted it. */
export const JOB_ACCESS = { access: "job" } as const;
export const NO_JOB: Outcome = {
  status: "rejected",
  message: "There is no such job. Results are kept for up to 30 minutes.",
};

/** The routes that wait for their job answer with a result even if the job is refused. */
async function runSnippet(
  runner: Runner,
  kind: "bench" | "asm",
  snippet: SnippetRequest,
  caller: Caller,
): Promise<BenchResult | AsmResult> {
  try {
    return await runner.run(snippetJob(kind, snippet), caller);
  } catch (error) {
    return failedBuild(kind, error);
  }
}

export function addJobRoutes(server: FastifyInstance, runner: Runner): void {
  const app = server.withTypeProvider<ZodTypeProvider>();
  const { queue } = runner;
  const sendJob = (id: string, reply: FastifyReply): FastifyReply => {
    const json = queue.jsonOf(id);
    if (!json) return reply.code(404).send(NO_JOB);
    return reply.type("application/json; charset=utf-8").send(Readable.from(json));
  };

  const submitted = { 202: Job, 400: Outcome, 413: Outcome, 429: Outcome };
  app.post(
    "/api/v1/jobs",
    { schema: { summary: "Submit a job", body: JobRequestBody, response: submitted } },
    async (request, reply) => {
      const job = runner.submit(toJobRequest(request.body), request.learner);
      return reply.code(202).header("Location", `/api/v1/jobs/${job.id}`).send(job);
    },
  );

  const found = { 200: Job, 404: Outcome };
  app.get(
    "/api/v1/jobs/:id",
    { config: JOB_ACCESS, schema: { summary: "A job's state and result", params: JobParams, response: found } },
    async (request, reply) => sendJob(request.params.id, reply),
  );

  app.delete(
    "/api/v1/jobs/:id",
    { config: JOB_ACCESS, schema: { summary: "Cancel a job", params: JobParams, response: found } },
    async (request, reply) => {
      await queue.cancel(request.params.id);
      return sendJob(request.params.id, reply);
    },
  );

  const events = {
    summary: "Follow a job",
    description:
      "Server-sent events, each a whole Job, from its present state until it is done. Reconnect at any time.",
    params: JobParams,
    response: {
      200: { description: "The stream", content: { "text/event-stream": { schema: z.string() } } },
      404: Outcome,
    },
  };
  app.get("/api/v1/jobs/:id/events", { config: JOB_ACCESS, schema: events }, async (request, reply) => {
    if (queue.ownerOf(request.params.id) === undefined) return reply.code(404).send(NO_JOB);
    streamJob(queue, request.params.id, reply.hijack().raw);
    return reply;
  });
}

export function addSnippetRoutes(server: FastifyInstance, runner: Runner): void {
  const app = server.withTypeProvider<ZodTypeProvider>();
  const shortForms = [
    { kind: "bench", summary: "Measure a snippet, and wait", result: BenchResult },
    { kind: "asm", summary: "List a snippet's assembly or bytecode, and wait", result: AsmResult },
  ] as const;
  for (const { kind, summary, result } of shortForms) {
    const refused = z.union([result, Outcome]);
    const response = { 200: result, 400: refused, 413: Outcome, 429: refused, 503: refused };
    const schema = { summary, description: "Hanging up cancels the job.", body: SnippetRequest, response };
    app.post(`/api/v1/${kind}`, { schema }, async (request, reply) => {
      const answer = await runSnippet(runner, kind, request.body, {
        learner: request.learner,
        signal: hangUpSignal(reply),
      });
      setStatus(reply, answer.status);
      return reply.send(answer);
    });
  }
}
