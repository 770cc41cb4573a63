import type { FastifyInstance, FastifyRequest } from "fastify";
import * as z from "zod";
import { LOCAL_ACCOUNT } from "../../course/accounts/accounts";
import { teaches } from "../../course/classes/classes";
import type { Database } from "../../course/database/database";
import { GradingQueue } from "../../course/work/gradingQueue";
import { orNotFound } from "../../course/refusal";
import {
  challengeStandings,
  checkRoom,
  needsReopening,
  openSolution,
  ownSubmissions,
  reopen,
  type Stored,
  submissionById,
  submit,
} from "../../course/work/submissions";
import type { Syllabus } from "../../course/syllabus";
import type { Challenge } from "../../experiments/challenges";
import { sourceTooLarge } from "../../jobs/admission";
import type { Runner } from "../../jobs/runner";
import { BestResult, ModelSolution, Submission, SubmissionSummary } from "../../protocol/learning";
import { answers, typed } from "./context";
import { RateLimit, RATE_LIMITS } from "./rateLimits";

/** These serve the one learner of a server without accounts as well. In a course, only an account gets this far. */
export function addChallengeRoutes(
  server: FastifyInstance,
  runner: Runner,
  db: Database,
  challenges: Syllabus["challenges"],
): void {
  const app = typed(server);
  const { limits } = runner;
  const rate = new RateLimit(RATE_LIMITS.submissions);
  const gradingQueue = new GradingQueue(db, challenges, runner, (error) => app.log.error(error));
  app.addHook("onReady", () => gradingQueue.look());
  app.addHook("preClose", () => gradingQueue.close());

  const who = (request: FastifyRequest): number => request.account?.id ?? LOCAL_ACCOUNT;
  const named = (name: string): Challenge => orNotFound(challenges.get(name), "challenge");
  const visible = (request: FastifyRequest, id: string): Stored => {
    const stored = submissionById(db, id);
    const allowed = stored && (stored.account === who(request) || teaches(db, who(request), stored.account));
    return orNotFound(allowed ? stored : undefined, "submission");
  };
  const shown = (request: FastifyRequest, id: string): Submission => {
    const stored = visible(request, id);
    return { ...stored, ...gradingQueue.newsOf(stored) };
  };

  /** Every grading uses the share of the student whose work it is, whoever asks. A refusal uses none. */
  const spendGrading = async (account: number): Promise<void> => {
    checkRoom(db, account, limits.waitingPerLearner);
    if (account !== LOCAL_ACCOUNT) await rate.spend(account);
  };

  const standings = { summary: "Your best result at each challenge", response: answers(z.array(BestResult)) };
  app.get("/api/v1/me/challenges", { schema: standings }, (request) => challengeStandings(db, who(request)));

  const params = z.object({ name: z.string() });
  const submitting = {
    summary: "Submit an attempt",
    description: "It is stored before this answers, and graded afterwards.",
    params,
    body: z.object({ source: z.string() }),
    response: answers(Submission),
  };
  app.post("/api/v1/challenges/:name/submissions", { schema: submitting }, async (request) => {
    const { name } = named(request.params.name);
    const { source } = request.body;
    if (Buffer.byteLength(source) > limits.sourceBytes) throw sourceTooLarge(limits);
    await spendGrading(who(request));
    const id = submit(db, who(request), name, source, limits.waitingPerLearner);
    gradingQueue.look();
    return shown(request, id);
  });

  const listing = { summary: "Your latest submissions", params, response: answers(z.array(SubmissionSummary)) };
  app.get("/api/v1/challenges/:name/submissions", { schema: listing }, (request) =>
    ownSubmissions(db, who(request), named(request.params.name).name),
  );

  const opening = { summary: "Open the model solution, which is noted", params, response: answers(ModelSolution) };
  app.post("/api/v1/challenges/:name/solution", { schema: opening }, (request) =>
    openSolution(db, who(request), named(request.params.name)),
  );

  const one = { params: z.object({ id: z.string() }), response: answers(Submission) };
  app.get(
    "/api/v1/submissions/:id",
    { schema: { summary: "A submission, yours or your student's", ...one } },
    (request) => shown(request, request.params.id),
  );

  const again = {
    summary: "Measure an undecided submission again",
    description: "It counts as one of the student's submissions. The earlier gradings are kept.",
    ...one,
  };
  app.post("/api/v1/submissions/:id/regrading", { schema: again }, async (request) => {
    const stored = visible(request, request.params.id);
    if (needsReopening(stored)) {
      await spendGrading(stored.account);
      reopen(db, stored, limits.waitingPerLearner);
      gradingQueue.look();
    }
    return shown(request, request.params.id);
  });
}
