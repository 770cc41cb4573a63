// How the built site's files are served.
import { get, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { addSite } from "@runner/http/site";
import Fastify from "fastify";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratch } from "../scratch";

const app = Fastify();
beforeAll(async () => {
  const files = {
    "lesson/index.html": "lesson",
    "assets/a.js": "plain",
    "assets/a.js.br": "packed",
    "404.html": "lost",
  };
  await addSite(app, scratch(files), false);
  await app.listen({ host: "127.0.0.1", port: 0 });
});
afterAll(() => app.close());

/** Unlike `fetch`, this sends the path as it is written. */
function ask(path: string): Promise<IncomingMessage> {
  const { port } = app.server.address() as AddressInfo;
  const options = { host: "127.0.0.1", port, path, headers: { "Accept-Encoding": "br" }, agent: false };
  return new Promise((resolve, reject) => get(options, (answer) => resolve(answer.resume())).on("error", reject));
}

test("a page is checked each time, an asset is kept for a year, and all have the content policy", async () => {
  const policy = { "content-security-policy": expect.stringContaining("default-src 'self'"), vary: "Accept-Encoding" };
  expect((await ask("/lesson/")).headers).toMatchObject({ ...policy, "cache-control": "no-cache" });
  expect((await ask("/assets/a.js")).headers).toMatchObject({
    ...policy,
    "cache-control": "public, max-age=31536000, immutable",
    "content-encoding": "br",
  });
  expect(await ask("/lesson")).toMatchObject({ statusCode: 301, headers: { location: "/lesson/" } });
  expect(await ask("/missing")).toMatchObject({ statusCode: 404, headers: policy });
});

test.each(["/assets/../lesson/", "/assets/%2e%2e/lesson/index.html", "/./lesson/index.html"])(
  "%s does not reach a file by another name",
  async (path) => {
    expect((await ask(path)).statusCode).toBe(403);
  },
);
