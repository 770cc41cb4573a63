// The routes that give a finished measurement as a CSV table or an SVG chart.
import type { FastifyInstance } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import { EXPORT_TYPES, exportView } from "../charts/exports";
import type { Runner } from "../jobs/runner";
import { Failure } from "../protocol/failure";
import type { Job, JobResult } from "../protocol/jobs";
import { type BenchResult, Outcome } from "../protocol/results";
import { compareBuilds } from "../statistics/builds";
import { familiesOf } from "../statistics/tails";
import { JOB_ACCESS, JobParams, NO_JOB } from "./jobRoutes";
import { LearnerTurns } from "./learnerTurns";

const ExportQuery = z.object({
  view: z
    .string()
    .max(40)
    .optional()
    .describe("times, speedup, spread, percentiles or tail, histogram, or plot-1 and so on."),
  baseline: z.string().max(500).optional().describe("A family, or a build's label."),
  x: z.enum(["log", "linear"]).optional(),
  y: z.enum(["log", "linear"]).optional(),
});
type ExportQuery = z.infer<typeof ExportQuery>;

const SUMMARIES = { csv: "A finished measurement as a table", svg: "A finished measurement as a chart" };

/** Exporting a large result holds up the server, so one learner's exports get at most a fifth of its time. */
const REST_FACTOR = 4;

/** The job's measurements, compared with the build or the family that `baseline` names, or else as they were. */
function measurementsOf(result: JobResult, baseline: string | undefined): BenchResult {
  const builds = result.builds.filter((build) => "benchmarks" in build);
  const [first] = builds;
  if (!first) throw new Failure("rejected", "A listing has no measurements to export.");
  if (baseline === undefined) return result.combined ?? first;

  const buildIndex = builds.findIndex(({ label }) => label === baseline);
  if (buildIndex >= 0) return compareBuilds(builds, buildIndex);
  if (familiesOf(first).includes(baseline)) return compareBuilds(builds, baseline);
  throw new Failure("rejected", `No benchmark or build is called ${baseline}.`);
}

/** Undefined leaves the choice to the view. */
function isLog(scale: ExportQuery["x"]): boolean | undefined {
  return scale === undefined ? undefined : scale === "log";
}

function fileOf(job: Job, format: "csv" | "svg", { view, baseline, x, y }: ExportQuery): string {
  if (!job.result) throw new Failure("rejected", "The job has not finished.");
  return exportView(measurementsOf(job.result, baseline), format, view, { logX: isLog(x), logY: isLog(y) });
}

export function addExportRoutes(server: FastifyInstance, { queue }: Runner): void {
  const app = server.withTypeProvider<ZodTypeProvider>();
  const turns = new LearnerTurns("exports", REST_FACTOR);
  for (const format of ["csv", "svg"] as const) {
    const file = { description: "The file", content: { [EXPORT_TYPES[format]]: { schema: z.string() } } };
    const schema = {
      summary: SUMMARIES[format],
      params: JobParams,
      querystring: ExportQuery,
      response: { 200: file, 400: Outcome, 404: Outcome, 429: Outcome },
    };
    app.get(`/api/v1/jobs/:id/result.${format}`, { config: JOB_ACCESS, schema }, async (request, reply) => {
      const text = await turns.take(request.learner, () => {
        const job = queue.get(request.params.id);
        return job && fileOf(job, format, request.query);
      });
      if (text === undefined) return reply.code(404).send(NO_JOB);
      return reply.type(EXPORT_TYPES[format]).header("Content-Security-Policy", "default-src 'none'").send(text);
    });
  }
}
