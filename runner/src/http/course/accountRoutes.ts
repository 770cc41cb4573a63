// The routes with which people sign in, join classes and look after their accounts.
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import * as z from "zod";
import { hashPassword, rename, setPassword } from "../../course/accounts/accounts";
import { claimInvitation } from "../../course/classes/invitationRequests";
import { classesOf } from "../../course/classes/classes";
import { changeEmail } from "../../course/classes/corrections";
import { checkRegistration, enter, inspectLink, register, resetPassword } from "../../course/classes/joining";
import { deleteAccount, exportData } from "../../course/work/personalData";
import { tidyCode } from "../../course/secrets";
import {
  type Account,
  Email,
  CodeOrToken,
  LinkInfo,
  Name,
  NewPassword,
  Password,
  Registration,
  Session,
  Token,
} from "../../protocol/accounts";
import { Outcome } from "../../protocol/results";
import { accountOf, answers, type CourseContext, DONE, typed } from "./context";
import { rememberBrowser } from "./knownBrowsers";
import { PasswordChecks } from "./passwordChecks";
import { RateLimit, RATE_LIMITS } from "./rateLimits";
import { SESSION_COOKIE } from "./sessions";

/** Enough for the longest name, email and password, however JSON spells them. */
const bodyLimit = 8 * 1024;

export function addAccountRoutes(server: FastifyInstance, course: CourseContext): void {
  const { db, reading } = course;
  const app = typed(server);
  const config = {
    access: "anyone",
    tooLarge: "The request is too large for a name, an email and a password.",
  } as const;
  const passwords = new PasswordChecks(course);
  const registrations = new RateLimit(RATE_LIMITS.registrations);
  const response = answers(Session);

  const sessionOf = (account: Account | null, reply: FastifyReply): Session => ({
    account,
    reading,
    csrfToken: account && reply.generateCsrf(),
    classes: account ? classesOf(db, account.id) : [],
  });
  const signIn = async (account: Account, request: FastifyRequest, reply: FastifyReply): Promise<Session> => {
    rememberBrowser(course, request, reply, account.email);
    await request.session.regenerate();
    request.session.account = account.id;
    return sessionOf(account, reply);
  };
  const signOut = async (request: FastifyRequest, reply: FastifyReply): Promise<Outcome> => {
    await request.session.destroy();
    reply.clearCookie(SESSION_COOKIE);
    return DONE;
  };

  app.get("/api/v1/session", { config, schema: { summary: "Who is signed in", response } }, (request, reply) =>
    sessionOf(request.account, reply),
  );

  const credentials = z.object({ email: z.string().max(254), password: Password });
  app.post(
    "/api/v1/session",
    {
      config: { ...config, pacesItself: true },
      bodyLimit,
      schema: { summary: "Sign in", body: credentials, response },
    },
    async (request, reply) =>
      signIn(await passwords.signIn(request, request.body.email, request.body.password), request, reply),
  );

  app.delete("/api/v1/session", { config, schema: { summary: "Sign out", response: answers(Outcome) } }, signOut);

  const registering = { summary: "Make an account, with a class code or a link's token", body: Registration, response };
  app.post("/api/v1/accounts", { config, bodyLimit, schema: registering }, async (request, reply) => {
    const { entry } = request.body;
    // One that is refused must not use up the class's share.
    checkRegistration(db, request.body);
    if ("code" in entry) await registrations.spend(tidyCode(entry.code));
    return signIn(await register(db, request.body), request, reply);
  });

  const inspecting = { summary: "What a link is for", body: z.object({ token: Token }), response: answers(LinkInfo) };
  app.post("/api/v1/links/inspect", { config, bodyLimit, schema: inspecting }, ({ body, account }) =>
    inspectLink(db, body.token, account),
  );

  const resetting = { summary: "Use a reset link", body: z.object({ token: Token, password: NewPassword }), response };
  app.post("/api/v1/links/reset", { config, bodyLimit, schema: resetting }, async (request, reply) =>
    signIn(await resetPassword(db, request.body.token, request.body.password), request, reply),
  );

  const joining = {
    summary: "Join a class, with its code or a link's token",
    body: CodeOrToken,
    response: answers(Outcome),
  };
  app.post("/api/v1/me/classes", { schema: joining }, (request) => {
    enter(db, accountOf(request), request.body);
    return DONE;
  });

  const claiming = {
    summary: "Ask the instructor for the place of an invitation that was sent to another email of yours",
    body: z.object({ token: Token }),
    response: answers(Outcome),
  };
  app.post("/api/v1/me/claims", { schema: claiming }, (request) => {
    claimInvitation(db, accountOf(request), request.body.token);
    return DONE;
  });

  const renaming = { summary: "Change your name", body: z.object({ name: Name }), response: answers(Outcome) };
  app.patch("/api/v1/me", { schema: renaming }, (request) => {
    rename(db, accountOf(request).id, request.body.name);
    return DONE;
  });

  const readdressing = {
    summary: "Change the email that you sign in with",
    body: z.object({ email: Email, password: Password }),
    response: answers(Outcome),
  };
  app.post("/api/v1/me/email", { schema: readdressing }, async (request) => {
    changeEmail(db, await passwords.confirm(request, request.body.password), request.body.email);
    return DONE;
  });

  const body = z.object({ current: Password, password: NewPassword });
  const changing = { summary: "Change your password, and sign out everywhere else", body, response };
  app.post("/api/v1/me/password", { schema: changing }, async (request, reply) => {
    const account = await passwords.confirm(request, request.body.current);
    setPassword(db, account.id, await hashPassword(request.body.password));
    return signIn(account, request, reply);
  });

  app.get("/api/v1/me/export", { schema: { summary: "All that is stored about you" } }, (request, reply) =>
    reply
      .type("application/json")
      .header("Content-Disposition", 'attachment; filename="hotpath-data.json"')
      .send(exportData(db, accountOf(request))),
  );

  const deleting = {
    summary: "Delete your account and work",
    body: z.object({ password: Password }),
    response: answers(Outcome),
  };
  app.post("/api/v1/me/deletion", { schema: deleting }, async (request, reply) => {
    deleteAccount(db, await passwords.confirm(request, request.body.password));
    return signOut(request, reply);
  });
}
