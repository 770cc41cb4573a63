// Serves the built website, and answers for every address that has no route.
import { sep } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { refuse } from "./errors";

/** Nothing from any other host. Docusaurus needs its inline script for the theme, and Plotly its inline styles. */
const CONTENT_POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data: blob:; font-src 'self' data:; frame-ancestors 'self'";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Assets are named by their content, so they never change. No shared cache may keep those of a closed site. */
function cacheControlOf(path: string, folder: string, closed: boolean): string {
  const isAsset = path.startsWith(`${folder}${sep}assets${sep}`);
  if (!isAsset) return "no-cache";
  return `${closed ? "private" : "public"}, max-age=${YEAR_SECONDS}, immutable`;
}

/** A site is `closed` if only those who are signed in may read it. */
export async function addSite(app: FastifyInstance, folder: string | undefined, closed: boolean): Promise<void> {
  if (folder !== undefined) {
    await app.register(fastifyStatic, {
      root: folder,
      redirect: true,
      cacheControl: false,
      preCompressed: true,
      setHeaders(reply, path) {
        reply.header("Cache-Control", cacheControlOf(path, folder, closed));
        reply.header("Vary", "Accept-Encoding");
        reply.header("Content-Security-Policy", CONTENT_POLICY);
      },
    });
  }
  app.setNotFoundHandler((request, reply) => {
    const wantsPage = request.method === "GET" && !request.url.startsWith("/api/");
    if (wantsPage && folder !== undefined) return reply.code(404).sendFile("404.html");
    return refuse(reply, 404, "There is no such route. See /api/v1/openapi.json.");
  });
}
