import { BlockList, isIP } from "node:net";
import type { FastifyInstance } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import * as z from "zod";
import { TheirRequest } from "../explorer/messages";
import { toExplorerResult } from "../explorer/toExplorer";
import type { Runner } from "../jobs/runner";
import { OUR_PREFIX } from "../protocol/explorer";
import { instructionSetOf, LANGUAGES } from "../protocol/languages";

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

function allowListOf(clients: readonly string[]): BlockList {
  const allowed = new BlockList();
  for (const client of clients) {
    const [address = "", bits = isIP(address) === 6 ? "128" : "32"] = client.split("/");
    try {
      allowed.addSubnet(address, /^\d+$/.test(bits) ? Number(bits) : NaN, familyOf(address));
    } catch {
      throw new Error(`HOTPATH_CE_ALLOW has "${client}", which is no IP address or range such as 10.0.0.0/24.`);
    }
  }
  return allowed;
}

/** Compiler Explorer's protocol for another server's compilers. It sends no credentials, so only `clients` may ask. */
export async function addRemoteCompilerRoutes(
  server: FastifyInstance,
  runner: Runner,
  clients: readonly string[],
): Promise<void> {
  const allowed = allowListOf(clients);
  const routes = (scope: FastifyInstance): Promise<void> => {
    const app = scope.withTypeProvider<ZodTypeProvider>();
    app.addHook("onRequest", async ({ ip }, reply) => {
      const message = `This route is not open to ${ip}. To let a Compiler Explorer there in, add that to HOTPATH_CE_ALLOW.`;
      return allowed.check(ip, familyOf(ip)) ? undefined : reply.code(403).send({ status: "rejected", message });
    });
    const config = { access: "anyone" } as const;
    const params = z.object({ language: z.string().optional() });

    app.get("/api/compilers/:language?", { config, schema: { hide: true, params } }, (request) =>
      runner
        .toolchains()
        .filter(
          ({ installed, language }) =>
            installed && LANGUAGES[language].explorerId === (request.params.language ?? LANGUAGES[language].explorerId),
        )
        .map(({ id, language, version, flags }) => ({
          id: OUR_PREFIX + id,
          name: `${id.replace(/-\d+$/, "")} ${version} (Hotpath${flags && `, ${flags}`})`,
          lang: LANGUAGES[language].explorerId,
          semver: version,
          version,
          group: "hotpath",
          groupName: "Hotpath",
          instructionSet: language === "cpp" ? "amd64" : "java",
          supportsIntel: language === "cpp",
          intelAsm: language === "cpp" ? "-masm=intel" : "",
          supportsLibraryCodeFilter: true,
          supportsDemangle: true,
          supportsExecute: false,
          supportsBinary: false,
          supportsBinaryObject: false,
          options: "",
          alias: [],
          tools: {},
          libsArr: [],
          disabledFilters: ["labels", "directives", "commentOnly", "demangle", "trim"],
        })),
    );
    app.get("/api/libraries/:language", { config, schema: { hide: true, params } }, () => []);

    const schema = { hide: true, params: z.object({ id: z.string() }), body: TheirRequest };
    app.post(
      "/api/compiler/:id/compile",
      { config, schema },
      async ({ params: { id }, body: { source, files, options }, ip }, reply) => {
        const toolchain = runner.home.toolchains().find((each) => OUR_PREFIX + each.id === id);
        if (!toolchain) return reply.code(404).send({ status: "rejected", message: "There is no such compiler." });
        const hangUp = new AbortController();
        reply.raw.on("close", () => hangUp.abort());
        const name = LANGUAGES[toolchain.language].snippetFile;
        const result = await runner.run(
          {
            kind: "asm",
            files: [
              { name, content: source },
              ...files.map(({ filename, contents }) => ({ name: filename, content: contents })),
            ],
            libraries: [],
            builds: [{ toolchain: toolchain.id, flags: options.userArguments }],
            syntax: options.filters.intel === false ? "att" : "intel",
            library: options.filters.libraryCode === false,
          },
          { learner: ip, signal: hangUp.signal },
        );
        return reply.send(toExplorerResult(result, name, instructionSetOf(toolchain.language)));
      },
    );
    return Promise.resolve();
  };
  await server.register(routes, { prefix: "/ce" });
}
