// The routes with which a learner submits attempts at challenges, and follows their grading.
// They also serve the one learner of a server without accounts. In a course, only an account gets this far.
import type { FastifyInstance, FastifyRequest } from "fastify";
import * as z from "zod";
import { LOCAL_ACCOUNT } from "../../course/accounts/accounts";
import { teaches } from "../../course/classes/members";
import type { Database } from "../../course/database/database";
import { notFound, orNotFound } from "../../course/refusal";
import type { Syllabus } from "../../course/syllabus";
import { GradingQueue } from "../../course/work/gradingQueue";
import { gradingsOf, latestGrading } from "../../course/work/gradings";
import { openSolution } from "../../course/work/solutions";
import {
  bestResults,
  checkMayRegrade,
  checkWaitingLimit,
  ownSubmissions,
  requeue,
  type StoredSubmission,
  submissionById,
  submit,
} from "../../course/work/submissions";
import type { Challenge } from "../../experiments/challenges";
import { sourceTooLarge } from "../../jobs/admission";
import type { Runner } from "../../jobs/runner";
import { BestResult, ModelSolution, Submission, SubmissionSummary } from "../../protocol/learning";
import { responses, withZod } from "./context";
import { RATE_LIMITS, RateLimit } from "./rateLimits";

const ChallengeParams = z.object({ name: z.string() });
const SubmissionParams = z.object({ id: z.string() });

const accountIdOf = (request: FastifyRequest): number => request.account?.id ?? LOCAL_ACCOUNT;

/** Only its student and their instructors may see a submission, or learn that it exists. */
function visibleSubmission(db: Database, request: FastifyRequest, id: string): StoredSubmission {
  const submission = orNotFound(submissionById(db, id), "submission");
  const viewer = accountIdOf(request);
  if (submission.account !== viewer && !teaches(db, viewer, submission.account)) throw notFound("submission");
  return submission;
}

export function addChallengeRoutes(
  server: FastifyInstance,
  runner: Runner,
  db: Database,
  challenges: Syllabus["challenges"],
): void {
  const app = withZod(server);
  const { limits } = runner;
  const submissionLimit = new RateLimit(RATE_LIMITS.submissions);
  const gradingQueue = new GradingQueue(db, challenges, runner, (error) => app.log.error(error));
  app.addHook("onReady", () => gradingQueue.startWaiting());
  app.addHook("preClose", () => gradingQueue.close());

  const challengeNamed = (name: string): Challenge => orNotFound(challenges.get(name), "challenge");

  function submissionDetails(request: FastifyRequest, id: string): Submission {
    const submission = visibleSubmission(db, request, id);
    const grading = submission.grade === null ? null : latestGrading(db, id);
    return { ...submission, grading, gradings: gradingsOf(db, id), ...gradingQueue.statusOf(submission) };
  }

  /** Every grading counts against the limit of the student whose work it is, whoever asks. A refusal does not count. */
  async function chargeForGrading(account: number): Promise<void> {
    checkWaitingLimit(db, account, limits.waitingPerLearner);
    if (account !== LOCAL_ACCOUNT) await submissionLimit.consume(account);
  }

  app.get(
    "/api/v1/me/challenges",
    { schema: { summary: "Your best result at each challenge", response: responses(z.array(BestResult)) } },
    (request) => bestResults(db, accountIdOf(request)),
  );

  app.post(
    "/api/v1/challenges/:name/submissions",
    {
      schema: {
        summary: "Submit an attempt",
        description: "It is stored before this answers, and graded afterwards.",
        params: ChallengeParams,
        body: z.object({ source: z.string() }),
        response: responses(Submission),
      },
    },
    async (request) => {
      const { name } = challengeNamed(request.params.name);
      const { source } = request.body;
      if (Buffer.byteLength(source) > limits.sourceBytes) throw sourceTooLarge(limits);
      const account = accountIdOf(request);
      await chargeForGrading(account);
      const id = submit(db, account, name, source, limits.waitingPerLearner);
      gradingQueue.startWaiting();
      return submissionDetails(request, id);
    },
  );

  app.get(
    "/api/v1/challenges/:name/submissions",
    {
      schema: {
        summary: "Your latest submissions",
        params: ChallengeParams,
        response: responses(z.array(SubmissionSummary)),
      },
    },
    (request) => ownSubmissions(db, accountIdOf(request), challengeNamed(request.params.name).name),
  );

  app.post(
    "/api/v1/challenges/:name/solution",
    {
      schema: {
        summary: "Open the model solution, which is noted",
        params: ChallengeParams,
        response: responses(ModelSolution),
      },
    },
    (request) => openSolution(db, accountIdOf(request), challengeNamed(request.params.name)),
  );

  app.get(
    "/api/v1/submissions/:id",
    {
      schema: {
        summary: "A submission, yours or your student's",
        params: SubmissionParams,
        response: responses(Submission),
      },
    },
    (request) => submissionDetails(request, request.params.id),
  );

  app.post(
    "/api/v1/submissions/:id/regrading",
    {
      schema: {
        summary: "Measure an undecided submission again",
        description: "It counts as one of the student's submissions. The earlier gradings are kept.",
        params: SubmissionParams,
        response: responses(Submission),
      },
    },
    async (request) => {
      const submission = visibleSubmission(db, request, request.params.id);
      checkMayRegrade(submission);
      const isQueuedAlready = submission.grade === null;
      if (!isQueuedAlready) {
        await chargeForGrading(submission.account);
        requeue(db, submission, limits.waitingPerLearner);
        gradingQueue.startWaiting();
      }
      return submissionDetails(request, submission.id);
    },
  );
}
