import type { FastifyInstance } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import { EXPORT_TYPES, exportView } from "../charts/exports";
import type { Runner } from "../jobs/runner";
import { Failure } from "../protocol/failure";
import type { Job } from "../protocol/jobs";
import { Outcome } from "../protocol/results";
import { rebased } from "../statistics/builds";
import { familiesOf } from "../statistics/tails";
import { config, NO_JOB, params } from "./jobRoutes";
import { LearnerTurns } from "./learnerTurns";

const querystring = z.object({
  view: z
    .string()
    .max(40)
    .optional()
    .describe("times, speedup, spread, percentiles or tail, histogram, or plot-1 and so on."),
  baseline: z.string().max(500).optional().describe("A family, or a build's label."),
  x: z.enum(["log", "linear"]).optional(),
  y: z.enum(["log", "linear"]).optional(),
});

/** Exporting a large result holds up the server, so one learner's exports get at most a fifth of its time. */
const REST_FACTOR = 4;

function fileOf(job: Job, format: "csv" | "svg", { view, baseline, x, y }: z.infer<typeof querystring>): string {
  if (!job.result) throw new Failure("rejected", "The job has not finished.");
  const builds = job.result.builds.filter((build) => "benchmarks" in build);
  const [first] = builds;
  if (!first) throw new Failure("rejected", "A listing has no measurements to export.");
  const build = builds.findIndex(({ label }) => label === baseline);
  if (baseline !== undefined && build < 0 && !familiesOf(first).includes(baseline)) {
    throw new Failure("rejected", `No benchmark or build is called ${baseline}.`);
  }
  const result =
    baseline === undefined ? (job.result.combined ?? first) : rebased(builds, build < 0 ? baseline : build);
  return exportView(result, format, view, { logX: x && x === "log", logY: y && y === "log" });
}

export function addExportRoutes(server: FastifyInstance, { queue }: Runner): void {
  const app = server.withTypeProvider<ZodTypeProvider>();
  const turns = new LearnerTurns("exports", REST_FACTOR);
  for (const format of ["csv", "svg"] as const) {
    const file = { description: "The file", content: { [EXPORT_TYPES[format]]: { schema: z.string() } } };
    const summary = `A finished measurement as ${format === "csv" ? "a table" : "a chart"}`;
    const schema = { summary, params, querystring, response: { 200: file, 400: Outcome, 404: Outcome, 429: Outcome } };
    app.get(`/api/v1/jobs/:id/result.${format}`, { config, schema }, async (request, reply) => {
      const text = await turns.take(request.learner, () => {
        const job = queue.get(request.params.id);
        return job && fileOf(job, format, request.query);
      });
      if (text === undefined) return reply.code(404).send(NO_JOB);
      return reply.type(EXPORT_TYPES[format]).header("Content-Security-Policy", "default-src 'none'").send(text);
    });
  }
}
