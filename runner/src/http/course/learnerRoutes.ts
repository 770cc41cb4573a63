import type { FastifyInstance } from "fastify";
import * as z from "zod";
import { answersSince, markAnswers } from "../../course/answers";
import { epochOf, itemsSince, revisionOf, storeItems } from "../../course/items";
import { ownAssignments } from "../../course/standings";
import { GivenAnswer, Marked, Synced, SyncRequest, Unmarked } from "../../protocol/learning";
import { OwnAssignment } from "../../protocol/teaching";
import { accountOf, answers, type Course, typed } from "./context";

export function addLearnerRoutes(server: FastifyInstance, { db, syllabus }: Course): void {
  const app = typed(server);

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
  app.post("/api/v1/me/sync", { schema: syncing }, (request) => {
    const [{ id }, { since }] = [accountOf(request), request.body];
    storeItems(db, id, request.body);
    return {
      epoch: epochOf(db),
      revision: revisionOf(db, id),
      items: itemsSince(db, id, since),
      answers: answersSince(db, id, since),
    };
  });

  const assigned = { summary: "Your assignments and scores", response: answers(z.array(OwnAssignment)) };
  app.get("/api/v1/me/assignments", { schema: assigned }, (request) =>
    ownAssignments(db, syllabus, accountOf(request).id),
  );
}
