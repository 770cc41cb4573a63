import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import * as z from "zod";
import { authenticate, emailKey, hashPassword, rename, setPassword } from "../../course/accounts";
import { classesOf } from "../../course/classes";
import { enter, inspectLink, register, resetPassword } from "../../course/entry";
import { deleteAccount, exportData } from "../../course/personalData";
import { Refusal } from "../../course/refusal";
import { tidyCode } from "../../course/secrets";
import {
  type Account,
  Entry,
  LinkInfo,
  Name,
  NewPassword,
  Password,
  Registration,
  Session,
  Token,
} from "../../protocol/accounts";
import { Outcome } from "../../protocol/results";
import { accountOf, answers, type Course, DONE, typed } from "./context";
import { Rate, RATES } from "./rates";
import { SESSION_COOKIE } from "./sessions";

export function addAccountRoutes(server: FastifyInstance, { db, reading }: Course): void {
  const app = typed(server);
  const config = { access: "anyone" } as const;
  const [passwords, registrations] = [new Rate(RATES.passwords), new Rate(RATES.registrations)];
  const response = answers(Session);

  const sessionOf = (account: Account | null, reply: FastifyReply): Session => ({
    ...{ account, reading, csrfToken: account && reply.generateCsrf() },
    classes: account ? classesOf(db, account.id) : [],
  });
  const signIn = async (account: Account, request: FastifyRequest, reply: FastifyReply): Promise<Session> => {
    await passwords.forgive(emailKey(account.email));
    await request.session.regenerate();
    request.session.account = account.id;
    return sessionOf(account, reply);
  };
  const signOut = async (request: FastifyRequest, reply: FastifyReply): Promise<Outcome> => {
    await request.session.destroy();
    reply.clearCookie(SESSION_COOKIE);
    return DONE;
  };
  /** A try is counted before it is checked, so that many at once gain nothing. */
  const verify = async (email: string, password: string, wrong: Refusal): Promise<Account> => {
    await passwords.spend(emailKey(email));
    const account = await authenticate(db, email, password);
    if (!account) throw wrong;
    await passwords.forgive(emailKey(email));
    return account;
  };
  const confirm = (request: FastifyRequest, password: string): Promise<Account> =>
    verify(accountOf(request).email, password, new Refusal(403, "That is not your current password."));

  app.get("/api/v1/session", { config, schema: { summary: "Who is signed in", response } }, (request, reply) =>
    sessionOf(request.account, reply),
  );

  const credentials = z.object({ email: z.string().max(254), password: Password });
  app.post(
    "/api/v1/session",
    { config, schema: { summary: "Sign in", body: credentials, response } },
    async (request, reply) => {
      const wrong = new Refusal(401, "That email and password do not match. Your instructor can reset your password.");
      return signIn(await verify(request.body.email, request.body.password, wrong), request, reply);
    },
  );

  app.delete("/api/v1/session", { config, schema: { summary: "Sign out", response: answers(Outcome) } }, signOut);

  const registering = { summary: "Make an account, with a class code or a link's token", body: Registration, response };
  app.post("/api/v1/accounts", { config, schema: registering }, async (request, reply) => {
    const { entry } = request.body;
    if ("code" in entry) await registrations.spend(tidyCode(entry.code));
    return signIn(await register(db, request.body), request, reply);
  });

  const inspecting = { summary: "What a link is for", body: z.object({ token: Token }), response: answers(LinkInfo) };
  app.post("/api/v1/links/inspect", { config, schema: inspecting }, ({ body }) => inspectLink(db, body.token));

  const resetting = { summary: "Use a reset link", body: z.object({ token: Token, password: NewPassword }), response };
  app.post("/api/v1/links/reset", { config, schema: resetting }, async (request, reply) =>
    signIn(await resetPassword(db, request.body.token, request.body.password), request, reply),
  );

  const joining = { summary: "Join a class, with its code or a link's token", body: Entry, response: answers(Outcome) };
  app.post("/api/v1/me/classes", { schema: joining }, (request) => {
    enter(db, accountOf(request), request.body);
    return DONE;
  });

  const renaming = { summary: "Change your name", body: z.object({ name: Name }), response: answers(Outcome) };
  app.patch("/api/v1/me", { schema: renaming }, (request) => {
    rename(db, accountOf(request).id, request.body.name);
    return DONE;
  });

  const body = z.object({ current: Password, password: NewPassword });
  const changing = { summary: "Change your password, and sign out everywhere else", body, response };
  app.post("/api/v1/me/password", { schema: changing }, async (request, reply) => {
    const account = await confirm(request, request.body.current);
    setPassword(db, account.id, await hashPassword(request.body.password));
    return signIn(account, request, reply);
  });

  app.get("/api/v1/me/export", { schema: { summary: "All that is stored about you" } }, (request, reply) =>
    reply
      .type("application/json")
      .header("Content-Disposition", 'attachment; filename="hotpath-data.json"')
      .send(JSON.stringify(exportData(db, accountOf(request)), null, 2)),
  );

  const deleting = {
    summary: "Delete your account and work",
    body: z.object({ password: Password }),
    response: answers(Outcome),
  };
  app.post("/api/v1/me/deletion", { schema: deleting }, async (request, reply) => {
    deleteAccount(db, await confirm(request, request.body.password));
    return signOut(request, reply);
  });
}
