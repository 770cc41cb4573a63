// The routes by which a student's browser has answers marked, and keeps its work in step with the server's.
import type { FastifyInstance } from "fastify";
import * as z from "zod";
import { answersSince, markAnswers } from "../../course/work/answers";
import { workOwner } from "../../course/backups/displacedWork";
import { epochOf, jsonWithItems, revisionOf, storeItems, writtenSince } from "../../course/work/items";
import { receiptKey, receiptsFor } from "../../course/backups/receipts";
import { recover } from "../../course/backups/recovery";
import { ownAssignments } from "../../course/grades/classScores";
import { gradedFingerprint } from "../../course/backups/workRecords";
import { Synced, SyncRequest } from "../../protocol/items";
import { GivenAnswer, Marked, Unmarked } from "../../protocol/learning";
import { ReceiptRequest, Receipts, Recovered, RecoveryRequest } from "../../protocol/recovery";
import { OwnAssignment } from "../../protocol/teaching";
import { accountOf, answers, type CourseContext, typed } from "./context";

export function addLearnerRoutes(server: FastifyInstance, { db, syllabus, cookieSecret }: CourseContext): void {
  const app = typed(server);
  const key = receiptKey(db, cookieSecret);

  const marking = {
    summary: "Have answers marked and, if signed in, stored",
    body: z.object({ answers: z.array(GivenAnswer).max(100) }),
    response: answers(z.array(z.union([Marked, Unmarked]))),
  };
  app.post("/api/v1/answers", { config: { access: "reader" }, schema: marking }, (request) => {
    // A page whose session has ended would take its answers for stored.
    const account = request.headers["x-csrf-token"] ? accountOf(request) : request.account;
    return markAnswers(db, syllabus, account?.id, request.body.answers);
  });

  const syncing = {
    summary: "Store drafts and ratings, and get what has changed",
    body: SyncRequest,
    response: answers(Synced),
  };
  app.post("/api/v1/me/sync", { schema: syncing }, (request, reply) => {
    const { id } = accountOf(request);
    const { since } = request.body;
    storeItems(db, id, request.body);
    const rest: Omit<Synced, "items"> = {
      epoch: epochOf(db),
      revision: revisionOf(db, id),
      graded: gradedFingerprint(db, id),
      written: writtenSince(db, id, since),
      answers: answersSince(db, id, since),
    };
    // Fastify sends a string that has this type as it is.
    void reply.type("application/json");
    return jsonWithItems(db, id, rest, { since, removals: true }) as unknown as Synced;
  });

  const signing = { summary: "Get receipts for your graded work", body: ReceiptRequest, response: answers(Receipts) };
  app.post("/api/v1/me/receipts", { schema: signing }, (request) =>
    receiptsFor(db, key, workOwner(db, accountOf(request).id), request.body.held),
  );

  const recovering = {
    summary: "Get back your work that is newer than a restored backup",
    description: "With an empty body, it brings back what the restore itself kept. Doing it again changes nothing.",
    body: RecoveryRequest,
    response: answers(Recovered),
  };
  app.post("/api/v1/me/recovery", { schema: recovering }, (request) =>
    recover(db, syllabus.questions, accountOf(request).id, request.body),
  );

  const assigned = { summary: "Your assignments and scores", response: answers(z.array(OwnAssignment)) };
  app.get("/api/v1/me/assignments", { schema: assigned }, (request) =>
    ownAssignments(db, syllabus, accountOf(request).id),
  );
}
