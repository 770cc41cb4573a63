// The routes by which a student's browser has answers marked, and keeps its work in step with the server's.
import type { FastifyInstance } from "fastify";
import * as z from "zod";
import { workOwner } from "../../course/backups/displacedWork";
import { receiptKey, receiptsFor } from "../../course/backups/receipts";
import { recoverWork } from "../../course/backups/recovery";
import { gradedFingerprint } from "../../course/backups/workRecords";
import { ownAssignments } from "../../course/grades/classScores";
import { answersSince, markAnswers } from "../../course/work/answers";
import { jsonWithItems, storeItems, writeTimesSince } from "../../course/work/items";
import { lastRestoreTime, latestRevision } from "../../course/work/revisions";
import { Synced, SyncRequest } from "../../protocol/items";
import { GivenAnswer, Marked, Unmarked } from "../../protocol/learning";
import { ReceiptRequest, Receipts, Recovered, RecoveryRequest } from "../../protocol/recovery";
import { OwnAssignment } from "../../protocol/teaching";
import { type CourseContext, requireAccount, responses, withZod } from "./context";

export function addLearnerRoutes(server: FastifyInstance, { db, syllabus, cookieSecret }: CourseContext): void {
  const app = withZod(server);
  const signingKey = receiptKey(db, cookieSecret);

  app.post(
    "/api/v1/answers",
    {
      config: { access: "reader" },
      schema: {
        summary: "Have answers marked and, if signed in, stored",
        body: z.object({ answers: z.array(GivenAnswer).max(100) }),
        response: responses(z.array(z.union([Marked, Unmarked]))),
      },
    },
    (request) => {
      // A page that sends a token believes that it is signed in, and would assume that its answers had been stored.
      const expectsSession = Boolean(request.headers["x-csrf-token"]);
      const account = expectsSession ? requireAccount(request) : request.account;
      return markAnswers(db, syllabus, account?.id, request.body.answers);
    },
  );

  app.post(
    "/api/v1/me/sync",
    {
      schema: {
        summary: "Store drafts and ratings, and get what has changed",
        body: SyncRequest,
        response: responses(Synced),
      },
    },
    (request, reply) => {
      const { id } = requireAccount(request);
      const { since } = request.body;
      storeItems(db, id, request.body);
      const fields: Omit<Synced, "items"> = {
        epoch: lastRestoreTime(db),
        revision: latestRevision(db, id),
        graded: gradedFingerprint(db, id),
        written: writeTimesSince(db, id, since),
        answers: answersSince(db, id, since),
      };
      // Fastify sends a string that has this type as it is.
      void reply.type("application/json");
      return jsonWithItems(db, id, fields, { since, includeRemoved: true }) as unknown as Synced;
    },
  );

  app.post(
    "/api/v1/me/receipts",
    { schema: { summary: "Get receipts for your graded work", body: ReceiptRequest, response: responses(Receipts) } },
    (request) => {
      const owner = workOwner(db, requireAccount(request).id);
      return receiptsFor(db, signingKey, owner, request.body.held);
    },
  );

  app.post(
    "/api/v1/me/recovery",
    {
      schema: {
        summary: "Get back your work that is newer than a restored backup",
        description: "With an empty body, it brings back what the restore itself kept. Doing it again changes nothing.",
        body: RecoveryRequest,
        response: responses(Recovered),
      },
    },
    (request) => recoverWork(db, syllabus.questions, requireAccount(request).id, request.body),
  );

  app.get(
    "/api/v1/me/assignments",
    { schema: { summary: "Your assignments and scores", response: responses(z.array(OwnAssignment)) } },
    (request) => ownAssignments(db, syllabus, requireAccount(request).id),
  );
}
