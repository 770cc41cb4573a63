import { sep } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";

/** Nothing from any other host. Docusaurus needs its inline script for the theme, and Plotly its inline styles. */
const CONTENT_POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data: blob:; font-src 'self' data:; frame-ancestors 'self'";

export async function addSite(app: FastifyInstance, folder: string | undefined, closed: boolean): Promise<void> {
  if (folder !== undefined) {
    await app.register(fastifyStatic, {
      root: folder,
      redirect: true,
      cacheControl: false,
      preCompressed: true,
      setHeaders(reply, path) {
        const namedByContent = path.startsWith(`${folder}${sep}assets${sep}`);
        reply.header(
          "Cache-Control",
          namedByContent ? `${closed ? "private" : "public"}, max-age=31536000, immutable` : "no-cache",
        );
        reply.header("Vary", "Accept-Encoding");
        reply.header("Content-Security-Policy", CONTENT_POLICY);
      },
    });
  }
  app.setNotFoundHandler((request, reply) =>
    folder === undefined || request.method !== "GET" || request.url.startsWith("/api/")
      ? reply.code(404).send({ status: "rejected", message: "There is no such route. See /api/v1/openapi.json." })
      : reply.code(404).sendFile("404.html"),
  );
}
