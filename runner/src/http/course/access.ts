// Decides, for every request to a course, who is asking and whether they may.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { accountById } from "../../course/accounts/accounts";
import { roleIn } from "../../course/classes/classes";
import { Refusal } from "../../course/refusal";
import type { Queue } from "../../jobs/queue";
import { NO_JOB } from "../jobRoutes";
import { type Access, accountOf, type CourseContext } from "./context";
import { networkOf } from "./networks";
import { Throttle, THROTTLES, takeTurn } from "./throttling";
import { RateLimit, RATE_LIMITS } from "./rateLimits";

declare module "fastify" {
  interface FastifyContextConfig {
    /** The route has limits of its own for those who are not signed in, which tell more of them apart. */
    pacesItself?: boolean;
  }
}

const SAFE_METHODS = ["GET", "HEAD"];

/** The sign-in page and the files that it needs, as the site's build listed them. */
function signInPaths(site: string | undefined): Set<string> {
  const list = site && join(site, ".sign-in.json");
  const files = list && existsSync(list) ? (JSON.parse(readFileSync(list, "utf8")) as string[]) : [];
  return new Set(["/sign-in", "/sign-in/", ...files]);
}

function checkAccess(request: FastifyRequest, access: Access, { db, reading }: CourseContext, queue: Queue): void {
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
export function controlAccess(
  app: FastifyInstance,
  course: CourseContext,
  queue: Queue,
  site: string | undefined,
): void {
  const requests = new RateLimit(RATE_LIMITS.requests);
  const signedOut = new RateLimit(RATE_LIMITS.signedOut);
  const openRoutes = new Throttle(THROTTLES.openRoutes);
  const files = new Throttle(THROTTLES.files);
  const alwaysOpen = signInPaths(site);

  /** The routes that lead to a sign-in wait rather than refuse, so that one busy visitor cannot shut them. */
  const limit = async (request: FastifyRequest, route: string, access: Access): Promise<void> => {
    if (request.account) {
      await requests.spend(request.account.id);
    } else if (access !== "anyone") {
      await signedOut.spend(networkOf(request.ip));
    } else if (!request.routeOptions.config.pacesItself) {
      await takeTurn([openRoutes.bucketOf(`${networkOf(request.ip)} ${request.method} ${route}`)]);
    }
  };

  app.addHook("onRequest", async (request, reply) => {
    const { account: id } = request.session;
    const account = (request.account = (id !== undefined && accountById(course.db, id)) || null);
    request.learner = account?.handle ?? "";
    const { url: route, config } = request.routeOptions;
    if (route !== undefined && route !== "/*") {
      reply.header("Cache-Control", "no-store");
      const access = config.access ?? "account";
      await limit(request, route, access);
      checkAccess(request, access, course, queue);
      return undefined;
    }
    await takeTurn([files.bucketOf(account?.handle ?? networkOf(request.ip))]);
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
