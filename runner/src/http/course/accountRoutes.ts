// The routes with which people sign in, join classes and look after their accounts.
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import * as z from "zod";
import { hashPassword, renameAccount, resetPassword, setPassword } from "../../course/accounts/accounts";
import { changeEmail } from "../../course/classes/corrections";
import { requestInvitation } from "../../course/classes/invitationRequests";
import { checkRegistration, inspectLink, join, register } from "../../course/classes/joining";
import { classesOf } from "../../course/classes/members";
import { normaliseClassCode } from "../../course/secrets";
import { deleteAccount, exportData } from "../../course/work/personalData";
import {
  type Account,
  CodeOrToken,
  Email,
  LinkInfo,
  Name,
  NewPassword,
  Password,
  Registration,
  Session,
  Token,
} from "../../protocol/accounts";
import { Outcome } from "../../protocol/results";
import { type CourseContext, DONE, requireAccount, responses, withZod } from "./context";
import { rememberBrowser } from "./knownBrowsers";
import { PasswordChecks } from "./passwordChecks";
import { RATE_LIMITS, RateLimit } from "./rateLimits";
import { SESSION_COOKIE } from "./sessions";

/** Enough for the longest name, email and password, however JSON spells them. */
const OPEN_BODY_LIMIT = 8 * 1024;
const OPEN_TO_ANYONE = {
  access: "anyone",
  tooLarge: "The request is too large for a name, an email and a password.",
} as const;

function sessionOf({ db, reading }: CourseContext, account: Account | null, reply: FastifyReply): Session {
  if (!account) return { account, reading, csrfToken: null, classes: [] };
  return { account, reading, csrfToken: reply.generateCsrf(), classes: classesOf(db, account.id) };
}

async function startSession(
  course: CourseContext,
  account: Account,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<Session> {
  rememberBrowser(course, request, reply, account.email);
  await request.session.regenerate();
  request.session.account = account.id;
  return sessionOf(course, account, reply);
}

async function endSession(request: FastifyRequest, reply: FastifyReply): Promise<Outcome> {
  await request.session.destroy();
  reply.clearCookie(SESSION_COOKIE);
  return DONE;
}

/** The routes that need no account. */
function addSignInRoutes(server: FastifyInstance, course: CourseContext, passwords: PasswordChecks): void {
  const { db } = course;
  const app = withZod(server);
  const registrationLimit = new RateLimit(RATE_LIMITS.registrations);

  app.get(
    "/api/v1/session",
    { config: OPEN_TO_ANYONE, schema: { summary: "Who is signed in", response: responses(Session) } },
    (request, reply) => sessionOf(course, request.account, reply),
  );

  app.post(
    "/api/v1/session",
    {
      config: { ...OPEN_TO_ANYONE, throttlesItself: true },
      bodyLimit: OPEN_BODY_LIMIT,
      schema: {
        summary: "Sign in",
        body: z.object({ email: z.string().max(254), password: Password }),
        response: responses(Session),
      },
    },
    async (request, reply) => {
      const account = await passwords.signIn(request, request.body.email, request.body.password);
      return startSession(course, account, request, reply);
    },
  );

  app.delete(
    "/api/v1/session",
    { config: OPEN_TO_ANYONE, schema: { summary: "Sign out", response: responses(Outcome) } },
    endSession,
  );

  app.post(
    "/api/v1/accounts",
    {
      config: OPEN_TO_ANYONE,
      bodyLimit: OPEN_BODY_LIMIT,
      schema: {
        summary: "Make an account, with a class code or a link's token",
        body: Registration,
        response: responses(Session),
      },
    },
    async (request, reply) => {
      const { entry } = request.body;
      // This comes first, as a registration that is refused must not count against the class's limit.
      checkRegistration(db, request.body);
      if ("code" in entry) await registrationLimit.consume(normaliseClassCode(entry.code));
      const account = await register(db, request.body);
      return startSession(course, account, request, reply);
    },
  );

  app.post(
    "/api/v1/links/inspect",
    {
      config: OPEN_TO_ANYONE,
      bodyLimit: OPEN_BODY_LIMIT,
      schema: { summary: "What a link is for", body: z.object({ token: Token }), response: responses(LinkInfo) },
    },
    (request) => inspectLink(db, request.body.token, request.account),
  );

  app.post(
    "/api/v1/links/reset",
    {
      config: OPEN_TO_ANYONE,
      bodyLimit: OPEN_BODY_LIMIT,
      schema: {
        summary: "Use a reset link",
        body: z.object({ token: Token, password: NewPassword }),
        response: responses(Session),
      },
    },
    async (request, reply) => {
      const account = await resetPassword(db, request.body.token, request.body.password);
      return startSession(course, account, request, reply);
    },
  );
}

function addOwnAccountRoutes(server: FastifyInstance, course: CourseContext, passwords: PasswordChecks): void {
  const { db } = course;
  const app = withZod(server);

  app.post(
    "/api/v1/me/classes",
    {
      schema: {
        summary: "Join a class, with its code or a link's token",
        body: CodeOrToken,
        response: responses(Outcome),
      },
    },
    (request) => {
      join(db, requireAccount(request), request.body);
      return DONE;
    },
  );

  app.post(
    "/api/v1/me/claims",
    {
      schema: {
        summary: "Ask the instructor for the place of an invitation that was sent to another email of yours",
        body: z.object({ token: Token }),
        response: responses(Outcome),
      },
    },
    (request) => {
      requestInvitation(db, requireAccount(request), request.body.token);
      return DONE;
    },
  );

  app.patch(
    "/api/v1/me",
    { schema: { summary: "Change your name", body: z.object({ name: Name }), response: responses(Outcome) } },
    (request) => {
      renameAccount(db, requireAccount(request).id, request.body.name);
      return DONE;
    },
  );

  app.post(
    "/api/v1/me/email",
    {
      schema: {
        summary: "Change the email that you sign in with",
        body: z.object({ email: Email, password: Password }),
        response: responses(Outcome),
      },
    },
    async (request) => {
      const account = await passwords.confirm(request, request.body.password);
      changeEmail(db, account, request.body.email);
      return DONE;
    },
  );

  app.post(
    "/api/v1/me/password",
    {
      schema: {
        summary: "Change your password, and sign out everywhere else",
        body: z.object({ current: Password, password: NewPassword }),
        response: responses(Session),
      },
    },
    async (request, reply) => {
      const account = await passwords.confirm(request, request.body.current);
      setPassword(db, account.id, await hashPassword(request.body.password));
      return startSession(course, account, request, reply);
    },
  );

  app.get("/api/v1/me/export", { schema: { summary: "All that is stored about you" } }, (request, reply) =>
    reply
      .type("application/json")
      .header("Content-Disposition", 'attachment; filename="hotpath-data.json"')
      .send(exportData(db, requireAccount(request))),
  );

  app.post(
    "/api/v1/me/deletion",
    {
      schema: {
        summary: "Delete your account and work",
        body: z.object({ password: Password }),
        response: responses(Outcome),
      },
    },
    async (request, reply) => {
      const account = await passwords.confirm(request, request.body.password);
      deleteAccount(db, account);
      return endSession(request, reply);
    },
  );
}

export function addAccountRoutes(server: FastifyInstance, course: CourseContext): void {
  const passwords = new PasswordChecks(course);
  addSignInRoutes(server, course, passwords);
  addOwnAccountRoutes(server, course, passwords);
}
