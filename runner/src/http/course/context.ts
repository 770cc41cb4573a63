// What the routes of a course share: their context, who may use each, and the pieces of their schemas.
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

type ZodApp = FastifyInstance<Server, IncomingMessage, ServerResponse, FastifyBaseLogger, ZodTypeProvider>;

/** The same server, whose routes take their types from their Zod schemas. */
export const withZod = (server: FastifyInstance): ZodApp => server.withTypeProvider<ZodTypeProvider>();

export const notSignedIn = (): Refusal => new Refusal(401, "Sign in first.");

/** Refuses the request unless someone is signed in. */
export function requireAccount({ account }: FastifyRequest): Account {
  if (!account) throw notSignedIn();
  return account;
}

export const DONE: Outcome = { status: "ok", message: "" };

/** The responses of a route that answers with `schema`, or else refuses. */
export function responses<T extends z.ZodType>(schema: T): { 200: T; "4xx": typeof Outcome } {
  return { 200: schema, "4xx": Outcome };
}

export const CLASS_PATH = "/api/v1/classes/:class";
export const Id = z.coerce.number().int().min(0);
export const ClassParams = z.object({ class: Id });
