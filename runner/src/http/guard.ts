// Keeps the pages of other sites from using the server.
//
// Any web page can send requests to a learner's loopback. Checking `Origin` stops it doing so openly, and checking `Host`
// stops it pointing a name of its own at the loopback, which is called DNS rebinding.
import { isIP } from "node:net";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { refuse } from "./errors";

/** A URL puts an IPv6 address in brackets. */
function isAddress(hostname: string): boolean {
  return isIP(hostname.replace(/^\[|\]$/g, "")) !== 0;
}

/** Compiler Explorer passes its own page's requests on to `/ce/` as they are, with that page's origin. */
function isFromExplorer({ headers, routeOptions }: FastifyRequest, explorerUrl: string | undefined): boolean {
  if (!explorerUrl || !routeOptions.url?.startsWith("/ce/")) return false;
  return URL.parse(explorerUrl)?.origin === headers.origin;
}

export function refuseOtherSites(app: FastifyInstance, names: readonly string[], explorerUrl?: string): void {
  const knownNames = new Set(["localhost", ...names.map((name) => name.toLowerCase())]);
  app.addHook("onRequest", async (request, reply) => {
    const { host = "", origin } = request.headers;
    const target = URL.parse(`http://${host}`);
    // An IP address cannot be pointed anywhere else, so any is accepted.
    if (!target || !(knownNames.has(target.hostname) || isAddress(target.hostname))) {
      return refuse(
        reply,
        403,
        "This server does not answer to that name. To allow it, add it to HOTPATH_ALLOWED_HOSTS.",
      );
    }
    const isFromOtherSite = origin !== undefined && URL.parse(origin)?.host !== target.host;
    if (isFromOtherSite && !isFromExplorer(request, explorerUrl)) {
      return refuse(reply, 403, "Pages from another site may not use this runner.");
    }
    return undefined;
  });
}
