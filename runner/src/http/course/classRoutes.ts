// The routes with which an instructor runs a class: its settings, its assignments and its people.
// A route that changes a class answers with the class as it then is.
import type { FastifyInstance } from "fastify";
import * as z from "zod";
import { assign, assignmentsOf, unassign } from "../../course/classes/assignments";
import { changeClass, classById, createClass, deleteClass, replaceClassCode } from "../../course/classes/classes";
import { correctMember } from "../../course/classes/corrections";
import { decideRequest } from "../../course/classes/invitationRequests";
import { invitationsTo, invite, withdrawInvitation } from "../../course/classes/invitations";
import { issueStudentResetLink, membersOf, removedMembersOf } from "../../course/classes/members";
import { EMPTY_PERSON } from "../../course/classes/persons";
import { readmit, removeMember } from "../../course/classes/removals";
import type { Database } from "../../course/database/database";
import { enrol } from "../../course/rosters/enrolment";
import { LARGEST_ROSTER_BYTES, readRoster } from "../../course/rosters/readRoster";
import { Email, Name, Role, singleLine } from "../../protocol/accounts";
import { formatBytes } from "../../protocol/limits";
import { Outcome } from "../../protocol/results";
import {
  AssignmentKey,
  AssignmentTerms,
  ClassDetails,
  ClassSettings,
  Correction,
  RosterChoices,
  RosterReport,
} from "../../protocol/teaching";
import { CLASS_PATH, ClassParams, type CourseContext, DONE, Id, requireAccount, responses, withZod } from "./context";

const config = { access: "class" } as const;
const response = responses(ClassDetails);
const AssignmentParams = ClassParams.extend(AssignmentKey.shape);
/** The `id` is an invitation's, or a member's account's. */
const IdParams = ClassParams.extend({ id: Id });

function detailsOf(db: Database, classId: number): ClassDetails {
  return {
    ...classById(db, classId),
    members: membersOf(db, classId),
    removed: removedMembersOf(db, classId),
    invitations: invitationsTo(db, classId),
    assignments: assignmentsOf(db, classId),
  };
}

function addSettingsRoutes(server: FastifyInstance, { db }: CourseContext): void {
  const app = withZod(server);

  app.post(
    "/api/v1/classes",
    { config: { access: "instructor" }, schema: { summary: "Make a class", body: z.object({ name: Name }), response } },
    (request) => {
      const classId = createClass(db, request.body.name, requireAccount(request).id);
      return detailsOf(db, classId);
    },
  );

  app.get(CLASS_PATH, { config, schema: { summary: "A class", params: ClassParams, response } }, ({ params }) =>
    detailsOf(db, params.class),
  );

  app.patch(
    CLASS_PATH,
    {
      config,
      schema: { summary: "Change its settings", params: ClassParams, body: ClassSettings.partial(), response },
    },
    ({ params, body }) => {
      changeClass(db, params.class, body);
      return detailsOf(db, params.class);
    },
  );

  app.delete(
    CLASS_PATH,
    { config, schema: { summary: "Delete it", params: ClassParams, response: responses(Outcome) } },
    ({ params }) => {
      deleteClass(db, params.class);
      return DONE;
    },
  );

  app.post(
    `${CLASS_PATH}/code`,
    { config, schema: { summary: "Replace its code", params: ClassParams, response } },
    ({ params }) => {
      replaceClassCode(db, params.class);
      return detailsOf(db, params.class);
    },
  );
}

function addAssignmentRoutes(server: FastifyInstance, { db, syllabus }: CourseContext): void {
  const app = withZod(server);

  app.put(
    `${CLASS_PATH}/assignments/:kind/:name`,
    {
      config,
      schema: {
        summary: "Assign work, or change its terms",
        params: AssignmentParams,
        body: AssignmentTerms,
        response,
      },
    },
    ({ params, body }) => {
      assign(db, syllabus, params.class, params, body);
      return detailsOf(db, params.class);
    },
  );

  app.delete(
    `${CLASS_PATH}/assignments/:kind/:name`,
    { config, schema: { summary: "Withdraw an assignment", params: AssignmentParams, response } },
    ({ params }) => {
      unassign(db, params.class, params);
      return detailsOf(db, params.class);
    },
  );
}

function addInvitationRoutes(server: FastifyInstance, { db }: CourseContext): void {
  const app = withZod(server);

  app.post(
    `${CLASS_PATH}/invitations`,
    {
      config,
      schema: {
        summary: "Invite a student or a co-instructor",
        params: ClassParams,
        body: z.object({ email: Email, name: singleLine(120).default(""), role: Role }),
        response,
      },
    },
    ({ params, body }) => {
      invite(db, params.class, { ...EMPTY_PERSON, name: body.name, email: body.email }, body.role);
      return detailsOf(db, params.class);
    },
  );

  app.delete(
    `${CLASS_PATH}/invitations/:id`,
    { config, schema: { summary: "Withdraw an invitation", params: IdParams, response } },
    ({ params }) => {
      withdrawInvitation(db, params.class, params.id);
      return detailsOf(db, params.class);
    },
  );

  app.post(
    `${CLASS_PATH}/invitations/:id/decision`,
    {
      config,
      schema: {
        summary: "Grant or refuse an account's request for an invitation's place",
        params: IdParams,
        body: z.object({ account: z.int(), granted: z.boolean() }),
        response,
      },
    },
    ({ params, body }) => {
      decideRequest(db, params.class, params.id, body);
      return detailsOf(db, params.class);
    },
  );
}

function addMemberRoutes(server: FastifyInstance, { db }: CourseContext): void {
  const app = withZod(server);

  app.patch(
    `${CLASS_PATH}/members/:id`,
    {
      config,
      schema: { summary: "Correct how the gradebook lists a member", params: IdParams, body: Correction, response },
    },
    ({ params, body }) => {
      correctMember(db, params.class, params.id, body);
      return detailsOf(db, params.class);
    },
  );

  app.delete(
    `${CLASS_PATH}/members/:id`,
    { config, schema: { summary: "Remove a member, who keeps their work", params: IdParams, response } },
    (request) => {
      const { params } = request;
      removeMember(db, params.class, params.id, requireAccount(request).id);
      return detailsOf(db, params.class);
    },
  );

  app.delete(
    `${CLASS_PATH}/removals/:id`,
    { config, schema: { summary: "Let a removed member back in", params: IdParams, response } },
    ({ params }) => {
      readmit(db, params.class, params.id);
      return detailsOf(db, params.class);
    },
  );

  app.post(
    `${CLASS_PATH}/members/:id/reset`,
    {
      config,
      schema: {
        summary: "Make a link for a student's new password",
        params: IdParams,
        response: responses(z.object({ token: z.string() })),
      },
    },
    ({ params }) => ({ token: issueStudentResetLink(db, params.class, params.id) }),
  );
}

/** Takes a plugin's scope of its own, as it makes that scope read every body as bytes, whatever its type. */
function addRosterRoute(scope: FastifyInstance, { db }: CourseContext): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", { parseAs: "buffer" }, (_request, bytes, parsed) => parsed(null, bytes));
  const tooLarge = `A roster may have ${formatBytes(LARGEST_ROSTER_BYTES)}. Leave out the columns that are not needed.`;

  withZod(scope).post(
    `${CLASS_PATH}/roster`,
    {
      config: { ...config, tooLarge },
      bodyLimit: LARGEST_ROSTER_BYTES,
      schema: {
        summary: "Import a roster, or preview that",
        description: "The body is the bytes of a CSV or .xlsx file, as application/octet-stream.",
        params: ClassParams,
        querystring: RosterChoices.extend({ preview: z.stringbool().default(false) }),
        response: responses(RosterReport),
      },
    },
    async ({ params, query, body }) => {
      const bytes = (body as Buffer | undefined) ?? Buffer.alloc(0);
      const roster = await readRoster(bytes, query, query.preview);
      return enrol(db, params.class, roster, query.preview);
    },
  );
}

export function addClassRoutes(server: FastifyInstance, course: CourseContext): void {
  addSettingsRoutes(server, course);
  addAssignmentRoutes(server, course);
  addInvitationRoutes(server, course);
  addMemberRoutes(server, course);
  void server.register((scope, _options, done) => {
    addRosterRoute(scope, course);
    done();
  });
}
