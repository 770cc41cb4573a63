import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { FastifyBaseLogger, FastifyInstance, FastifyRequest } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import type { Database } from "../../course/database/database";
import { Refusal } from "../../course/refusal";
import type { Syllabus } from "../../course/syllabus";
import type { Account, Session } from "../../protocol/accounts";
import { Outcome } from "../../protocol/results";

/**
 * Who may use a route of a course. `reader` is anyone while reading is open. `job` is whoever submitted `:id`, and
 * `class` an instructor of `:class`. A route that does not say needs an `account`.
 */
export type Access = "anyone" | "reader" | "account" | "job" | "instructor" | "class";

declare module "fastify" {
  interface FastifyContextConfig {
    access?: Access;
    /** What to say of a body that is over the route's own limit. */
    tooLarge?: string;
  }
  interface FastifyRequest {
    account: Account | null;
    /** Whose share of the queue it uses. */
    learner: string;
  }
  interface Session {
    account?: number;
  }
}

export interface CourseContext {
  db: Database;
  syllabus: Syllabus;
  reading: Session["reading"];
  cookieSecret: string;
}

type Typed = FastifyInstance<Server, IncomingMessage, ServerResponse, FastifyBaseLogger, ZodTypeProvider>;
export const typed = (server: FastifyInstance): Typed => server.withTypeProvider<ZodTypeProvider>();

export const signInFirst = (): Refusal => new Refusal(401, "Sign in first.");

export function accountOf({ account }: FastifyRequest): Account {
  if (!account) throw signInFirst();
  return account;
}

export const DONE: Outcome = { status: "ok", message: "" };
export const answers = <T extends z.ZodType>(schema: T): { 200: T; "4xx": typeof Outcome } => ({
  200: schema,
  "4xx": Outcome,
});

export const Id = z.coerce.number().int().min(0);
export const classParams = z.object({ class: Id });
