import { isIP } from "node:net";
import type { FastifyInstance } from "fastify";

function parse(url: string): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined;
}

/**
 * Any web page can send requests to a learner's loopback. Checking `Origin` stops it doing so openly, and checking
 * `Host` stops it pointing a name of its own at us. An address cannot be pointed anywhere, so all are welcome.
 */
export function refuseOtherSites(app: FastifyInstance, names: readonly string[], explorerUrl?: string): void {
  const known = new Set(["localhost", ...names.map((name) => name.toLowerCase())]);
  app.addHook("onRequest", async ({ headers, routeOptions }, reply) => {
    const target = parse(`http://${headers.host ?? ""}`);
    const refuse = (message: string): unknown => reply.code(403).send({ status: "rejected", message });
    if (!target || !(known.has(target.hostname) || isIP(target.hostname.replace(/^\[|\]$/g, "")))) {
      return refuse("This server does not answer to that name. To allow it, add it to HOTPATH_ALLOWED_HOSTS.");
    }
    // Compiler Explorer passes its own page's requests on as they are.
    const passedOn =
      routeOptions.url?.startsWith("/ce/") && explorerUrl && parse(explorerUrl)?.origin === headers.origin;
    if (headers.origin !== undefined && !passedOn && parse(headers.origin)?.host !== target.host) {
      return refuse("Pages from another site may not use this runner.");
    }
    return undefined;
  });
}
