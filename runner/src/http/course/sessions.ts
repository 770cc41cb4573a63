// Sets up cookies, sessions and CSRF protection, with the sessions stored in the database.
import fastifyCookie from "@fastify/cookie";
import fastifyCsrf from "@fastify/csrf-protection";
import fastifySession, { type SessionStore } from "@fastify/session";
import type { FastifyInstance, Session } from "fastify";
import * as z from "zod";
import { jsonColumn } from "../../course/database/columns";
import type { Database } from "../../course/database/database";
import { hashToken } from "../../course/secrets";
import type { CourseContext } from "./context";

export const SESSION_COOKIE = "hotpath";
const LIFETIME_MS = 30 * 24 * 3600_000;

/** The other fields are the session plugin's own, and go back to it as they are. */
const SessionColumn = jsonColumn(z.looseObject({ account: z.int() }));

function readSession(db: Database, id: string): Session | null {
  const sql = "SELECT data FROM sessions WHERE idHash = :idHash AND expires > :now";
  const session = db.optionalValue(SessionColumn, sql, { idHash: hashToken(id), now: Date.now() });
  return (session as Session | undefined) ?? null;
}

/** Only a session that is signed in is stored, so a visitor costs nothing. */
function writeSession(db: Database, id: string, session: Session): void {
  const { account } = session;
  if (account === undefined) return;
  db.transaction(() => {
    const now = Date.now();
    db.run("DELETE FROM sessions WHERE expires <= :now", { now });
    db.run("REPLACE INTO sessions (idHash, account, data, expires) VALUES (:idHash, :account, :data, :expires)", {
      idHash: hashToken(id),
      account,
      data: JSON.stringify(session),
      expires: now + LIFETIME_MS,
    });
  });
}

function deleteSession(db: Database, id: string): void {
  db.run("DELETE FROM sessions WHERE idHash = :idHash", { idHash: hashToken(id) });
}

/** Gives `callback` what `work` returns or throws, at once. `util.callbackify` would do so a tick later. */
function withCallback<T>(callback: (error: unknown, result?: T) => void, work: () => T): void {
  let result: T;
  try {
    result = work();
  } catch (error) {
    callback(error);
    return;
  }
  callback(null, result);
}

function sessionStore(db: Database): SessionStore {
  return {
    get: (id, callback) => withCallback(callback, () => readSession(db, id)),
    set: (id, session, callback) => withCallback(callback, () => writeSession(db, id, session)),
    destroy: (id, callback) => withCallback(callback, () => deleteSession(db, id)),
  };
}

export async function addSessions(app: FastifyInstance, { db, cookieSecret }: CourseContext): Promise<void> {
  await app.register(fastifyCookie);
  await app.register(fastifySession, {
    secret: cookieSecret,
    cookieName: SESSION_COOKIE,
    cookie: { secure: "auto", sameSite: "lax", httpOnly: true, maxAge: LIFETIME_MS },
    saveUninitialized: false,
    rolling: false,
    store: sessionStore(db),
  });
  await app.register(fastifyCsrf, {
    sessionPlugin: "@fastify/session",
    getToken: ({ headers }) => String(headers["x-csrf-token"] ?? ""),
  });
}
