import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { accountById } from "../../course/accounts";
import { roleIn } from "../../course/classes";
import { Refusal } from "../../course/refusal";
import type { Queue } from "../../jobs/queue";
import { NO_JOB } from "../jobRoutes";
import { type Access, accountOf, type Course } from "./context";
import { Rate, RATES } from "./rates";

const SAFE_METHODS = ["GET", "HEAD"];

/** The sign-in page and the files that it needs, as the site's build listed them. */
function signInPaths(site: string | undefined): Set<string> {
  const list = site && join(site, ".sign-in.json");
  const files = list && existsSync(list) ? (JSON.parse(readFileSync(list, "utf8")) as string[]) : [];
  return new Set(["/sign-in", "/sign-in/", ...files]);
}

function checkAccess(request: FastifyRequest, access: Access, { db, reading }: Course, queue: Queue): void {
  if (access === "anyone" || (access === "reader" && reading === "open")) return;
  const account = accountOf(request);
  const params = request.params as Record<string, string | undefined>;
  if (access === "job" && queue.ownerOf(params.id ?? "") !== account.handle) throw new Refusal(404, NO_JOB.message);
  if (access === "instructor" && account.role !== "instructor")
    throw new Refusal(403, "Only an instructor may do that.");
  if (access === "class" && roleIn(db, Number(params.class), account.id) !== "instructor") {
    throw new Refusal(403, "Only an instructor of that class may do that.");
  }
}

/** Settles who is asking, and whether they may, before any route's body is read. */
export function controlAccess(app: FastifyInstance, course: Course, queue: Queue, site: string | undefined): void {
  const requests = new Rate(RATES.requests);
  const alwaysOpen = signInPaths(site);

  app.addHook("onRequest", async (request, reply) => {
    const { account: id } = request.session;
    const account = (request.account = (id !== undefined && accountById(course.db, id)) || null);
    request.learner = account?.handle ?? "";
    const { url: route, config } = request.routeOptions;
    if (route !== undefined && route !== "/*") {
      reply.header("Cache-Control", "no-store");
      checkAccess(request, config.access ?? "account", course, queue);
      if (account) await requests.spend(account.id);
      return undefined;
    }
    const [path = ""] = request.url.split("?");
    if (account || course.reading === "open" || alwaysOpen.has(path)) return undefined;
    if (!request.headers.accept?.includes("text/html")) accountOf(request);
    return reply.redirect(`/sign-in/?next=${encodeURIComponent(request.url)}`);
  });

  // Without a session there is nothing to forge, and another site's page is refused by its Origin.
  app.addHook("onRequest", (request, reply, done) =>
    request.account && !SAFE_METHODS.includes(request.method) ? app.csrfProtection(request, reply, done) : done(),
  );
}
