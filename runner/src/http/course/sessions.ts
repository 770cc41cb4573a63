import fastifyCookie from "@fastify/cookie";
import fastifyCsrf from "@fastify/csrf-protection";
import fastifySession, { type SessionStore } from "@fastify/session";
import type { FastifyInstance, Session } from "fastify";
import type { Database } from "../../course/database/database";
import { hashToken } from "../../course/secrets";
import type { CourseContext } from "./context";

const LIFE_MS = 30 * 24 * 3600_000;

function answer<T>(callback: (error: unknown, result?: T) => void, work: () => T): void {
  let result: T;
  try {
    result = work();
  } catch (error) {
    return callback(error);
  }
  callback(null, result);
}

/** Only a session that is signed in is stored, so a visitor costs nothing. */
function storeIn(db: Database): SessionStore {
  return {
    get: (id, callback) =>
      answer(callback, () => {
        const data = db.value<string>(
          "SELECT data FROM sessions WHERE idHash = ? AND expires > ?",
          hashToken(id),
          Date.now(),
        );
        return data === undefined ? null : (JSON.parse(data) as Session);
      }),
    set: (id, session, callback) =>
      answer(callback, () => {
        const { account } = session;
        if (account === undefined) return;
        db.transaction(() => {
          db.run("DELETE FROM sessions WHERE expires <= ?", Date.now());
          db.run(
            "REPLACE INTO sessions VALUES (?, ?, ?, ?)",
            hashToken(id),
            account,
            JSON.stringify(session),
            Date.now() + LIFE_MS,
          );
        });
      }),
    destroy: (id, callback) =>
      answer(callback, () => void db.run("DELETE FROM sessions WHERE idHash = ?", hashToken(id))),
  };
}

export const SESSION_COOKIE = "hotpath";

export async function addSessions(app: FastifyInstance, { db, cookieSecret }: CourseContext): Promise<void> {
  await app.register(fastifyCookie);
  await app.register(fastifySession, {
    secret: cookieSecret,
    cookieName: SESSION_COOKIE,
    cookie: { secure: "auto", sameSite: "lax", httpOnly: true, maxAge: LIFE_MS },
    saveUninitialized: false,
    rolling: false,
    store: storeIn(db),
  });
  await app.register(fastifyCsrf, {
    sessionPlugin: "@fastify/session",
    getToken: ({ headers }) => String(headers["x-csrf-token"] ?? ""),
  });
}
