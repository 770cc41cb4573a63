// Decides, for every request to a course, who is asking and whether they may.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { accountById } from "../../course/accounts/accounts";
import { roleIn } from "../../course/classes/members";
import { Refusal } from "../../course/refusal";
import type { Queue } from "../../jobs/queue";
import { NO_JOB } from "../jobRoutes";
import { type Access, type CourseContext, notSignedIn, requireAccount } from "./context";
import { networkOf } from "./networks";
import { Throttle, THROTTLES, takeTurn } from "./throttling";
import { RateLimit, RATE_LIMITS } from "./rateLimits";

declare module "fastify" {
  interface FastifyContextConfig {
    /** The route has limits of its own for those who are not signed in, which tell more of them apart. */
    throttlesItself?: boolean;
  }
}

const SAFE_METHODS = ["GET", "HEAD"];
const SITE_FILES_ROUTE = "/*";

/** The sign-in page and the files that it needs, as the site's build listed them. */
function signInPathsOf(site: string | undefined): Set<string> {
  const page = ["/sign-in", "/sign-in/"];
  const list = site && join(site, ".sign-in.json");
  if (!list || !existsSync(list)) return new Set(page);
  const files = JSON.parse(readFileSync(list, "utf8")) as string[];
  return new Set([...page, ...files]);
}

function checkAccess(request: FastifyRequest, access: Access, { db, reading }: CourseContext, queue: Queue): void {
  if (access === "anyone") return;
  if (access === "reader" && reading === "open") return;
  const account = requireAccount(request);
  const params = request.params as Record<string, string | undefined>;
  if (access === "job" && queue.ownerOf(params.id ?? "") !== account.handle) {
    throw new Refusal(404, NO_JOB.message);
  }
  if (access === "instructor" && account.role !== "instructor") {
    throw new Refusal(403, "Only an instructor may do that.");
  }
  if (access === "class" && roleIn(db, Number(params.class), account.id) !== "instructor") {
    throw new Refusal(403, "Only an instructor of that class may do that.");
  }
}

function identify(request: FastifyRequest, { db }: CourseContext): void {
  const id = request.session.account;
  const account = id === undefined ? undefined : accountById(db, id);
  request.account = account ?? null;
  request.learner = account?.handle ?? "";
}

/** Settles who is asking, and whether they may, before any route's body is read. */
export function controlAccess(
  app: FastifyInstance,
  course: CourseContext,
  queue: Queue,
  site: string | undefined,
): void {
  const signedInLimit = new RateLimit(RATE_LIMITS.requests);
  const signedOutLimit = new RateLimit(RATE_LIMITS.signedOut);
  const openRoutesThrottle = new Throttle(THROTTLES.openRoutes);
  const filesThrottle = new Throttle(THROTTLES.files);
  const signInPaths = signInPathsOf(site);

  async function guardApiRoute(request: FastifyRequest, route: string): Promise<void> {
    const { access = "account", throttlesItself } = request.routeOptions.config;
    if (request.account) {
      await signedInLimit.consume(request.account.id);
    } else if (access !== "anyone") {
      await signedOutLimit.consume(networkOf(request.ip));
    } else if (!throttlesItself) {
      // The routes that lead to a sign-in wait rather than refuse, so that one busy visitor cannot shut them.
      await takeTurn([openRoutesThrottle.bucketOf(`${networkOf(request.ip)} ${request.method} ${route}`)]);
    }
    checkAccess(request, access, course, queue);
  }

  /** Returns the reply if it has sent one, which is how an async hook tells Fastify to stop. */
  async function guardSiteFile(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply | undefined> {
    await takeTurn([filesThrottle.bucketOf(request.account?.handle ?? networkOf(request.ip))]);
    const [path = ""] = request.url.split("?");
    if (request.account || course.reading === "open" || signInPaths.has(path)) return undefined;
    const wantsPage = request.headers.accept?.includes("text/html");
    if (!wantsPage) throw notSignedIn();
    return reply.redirect(`/sign-in/?next=${encodeURIComponent(request.url)}`);
  }

  app.addHook("onRequest", async (request, reply) => {
    identify(request, course);
    const route = request.routeOptions.url;
    if (route === undefined || route === SITE_FILES_ROUTE) return guardSiteFile(request, reply);
    reply.header("Cache-Control", "no-store");
    return guardApiRoute(request, route);
  });

  // Without a session there is nothing to forge, and another site's page is refused by its Origin.
  app.addHook("onRequest", (request, reply, done) => {
    const needsCsrfToken = request.account !== null && !SAFE_METHODS.includes(request.method);
    if (needsCsrfToken) app.csrfProtection(request, reply, done);
    else done();
  });
}
