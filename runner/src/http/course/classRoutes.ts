// The routes with which an instructor runs a class: its settings, its assignments and its people.
import type { FastifyInstance } from "fastify";
import * as z from "zod";
import { assign, assignmentsOf, unassign } from "../../course/classes/assignments";
import { decideClaim } from "../../course/classes/invitationRequests";
import { changeClass, classById, createClass, deleteClass, membersOf, offerReset } from "../../course/classes/classes";
import { removedFrom, rotateCode, UNLISTED } from "../../course/classes/classes";
import { correctMember } from "../../course/classes/corrections";
import { enrol } from "../../course/rosters/enrolment";
import { invitationsTo, invite, withdrawInvitation } from "../../course/classes/invitations";
import { readmit, removeMember } from "../../course/classes/removals";
import { LARGEST_ROSTER_BYTES, readRoster } from "../../course/rosters/readRoster";
import { Email, line, Name, Role } from "../../protocol/accounts";
import { formatBytes } from "../../protocol/limits";
import { Outcome } from "../../protocol/results";
import {
  AssignmentTerms,
  ClassDetails,
  ClassSettings,
  Correction,
  RosterChoices,
  RosterReport,
  AssignmentKey,
} from "../../protocol/teaching";
import { accountOf, answers, classParams as params, type CourseContext, DONE, Id, typed } from "./context";

const CLASS = "/api/v1/classes/:class";

export function addClassRoutes(server: FastifyInstance, { db, syllabus }: CourseContext): void {
  const app = typed(server);
  const config = { access: "class" } as const;
  const response = answers(ClassDetails);
  const detailsOf = (id: number): ClassDetails => ({
    ...classById(db, id),
    members: membersOf(db, id),
    removed: removedFrom(db, id),
    invitations: invitationsTo(db, id),
    assignments: assignmentsOf(db, id),
  });
  /** Makes a change, and answers with the class as it then is. */
  const after = ({ class: id }: { class: number }, change: (id: number) => void): ClassDetails => {
    change(id);
    return detailsOf(id);
  };

  const making = { summary: "Make a class", body: z.object({ name: Name }), response };
  app.post("/api/v1/classes", { config: { access: "instructor" }, schema: making }, (request) =>
    detailsOf(createClass(db, request.body.name, accountOf(request).id)),
  );

  app.get(CLASS, { config, schema: { summary: "A class", params, response } }, (request) =>
    detailsOf(request.params.class),
  );
  app.patch(
    CLASS,
    { config, schema: { summary: "Change its settings", params, body: ClassSettings.partial(), response } },
    ({ params, body }) => after(params, (id) => changeClass(db, id, body)),
  );
  app.delete(CLASS, { config, schema: { summary: "Delete it", params, response: answers(Outcome) } }, (request) => {
    deleteClass(db, request.params.class);
    return DONE;
  });
  app.post(`${CLASS}/code`, { config, schema: { summary: "Replace its code", params, response } }, (request) =>
    after(request.params, (id) => rotateCode(db, id)),
  );

  const work = params.extend(AssignmentKey.shape);
  app.put(
    `${CLASS}/assignments/:kind/:name`,
    { config, schema: { summary: "Assign work, or change its terms", params: work, body: AssignmentTerms, response } },
    (request) => after(request.params, (id) => assign(db, syllabus, id, request.params, request.body)),
  );
  app.delete(
    `${CLASS}/assignments/:kind/:name`,
    { config, schema: { summary: "Withdraw an assignment", params: work, response } },
    (request) => after(request.params, (id) => unassign(db, id, request.params)),
  );

  const invited = z.object({ email: Email, name: line(120).default(""), role: Role });
  app.post(
    `${CLASS}/invitations`,
    { config, schema: { summary: "Invite a student or a co-instructor", params, body: invited, response } },
    ({ params, body: { role, ...person } }) => after(params, (id) => invite(db, id, { ...UNLISTED, ...person }, role)),
  );
  const one = params.extend({ id: Id });
  app.delete(
    `${CLASS}/invitations/:id`,
    { config, schema: { summary: "Withdraw an invitation", params: one, response } },
    (request) => after(request.params, (id) => withdrawInvitation(db, id, request.params.id)),
  );
  const deciding = {
    summary: "Grant or refuse an account's request for an invitation's place",
    params: one,
    body: z.object({ account: z.int(), granted: z.boolean() }),
    response,
  };
  app.post(`${CLASS}/invitations/:id/decision`, { config, schema: deciding }, ({ params, body }) =>
    after(params, (id) => decideClaim(db, id, params.id, body)),
  );
  const correcting = { summary: "Correct how the gradebook lists a member", params: one, body: Correction, response };
  app.patch(`${CLASS}/members/:id`, { config, schema: correcting }, ({ params, body }) =>
    after(params, (id) => correctMember(db, id, params.id, body)),
  );
  app.delete(
    `${CLASS}/members/:id`,
    { config, schema: { summary: "Remove a member, who keeps their work", params: one, response } },
    (request) => after(request.params, (id) => removeMember(db, id, request.params.id, accountOf(request).id)),
  );
  app.delete(
    `${CLASS}/removals/:id`,
    { config, schema: { summary: "Let a removed member back in", params: one, response } },
    (request) => after(request.params, (id) => readmit(db, id, request.params.id)),
  );
  const resetting = {
    summary: "Make a link for a student's new password",
    params: one,
    response: answers(z.object({ token: z.string() })),
  };
  app.post(`${CLASS}/members/:id/reset`, { config, schema: resetting }, (request) => ({
    token: offerReset(db, request.params.class, request.params.id),
  }));

  const importing = {
    summary: "Import a roster, or preview that",
    description: "The body is the bytes of a CSV or .xlsx file, as application/octet-stream.",
    params,
    querystring: RosterChoices.extend({ preview: z.stringbool().default(false) }),
    response: answers(RosterReport),
  };
  const tooLarge = `A roster may have ${formatBytes(LARGEST_ROSTER_BYTES)}. Leave out the columns that are not needed.`;
  void app.register((scope, _options, done) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("*", { parseAs: "buffer" }, (_request, bytes, parsed) => parsed(null, bytes));
    const options = { config: { ...config, tooLarge }, bodyLimit: LARGEST_ROSTER_BYTES, schema: importing };
    typed(scope).post(`${CLASS}/roster`, options, async ({ params, query, body }) => {
      const roster = await readRoster((body as Buffer | undefined) ?? Buffer.alloc(0), query, query.preview);
      return enrol(db, params.class, roster, !query.preview);
    });
    done();
  });
}
