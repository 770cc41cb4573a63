import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { admitFiles, admitFlags } from "../jobs/admission";
import { buildOutcome, failedBuild } from "../jobs/results";
import { type ExplorerCompilers, explorerLibrariesUsed, OUR_PREFIX, PUBLIC_LIBRARIES } from "../protocol/explorer";
import { cancelled, Failure } from "../protocol/failure";
import { EXPLORER_PREFIX, type LanguageId, LANGUAGES } from "../protocol/languages";
import { librariesUsed } from "../protocol/libraries";
import type { Limits } from "../protocol/limits";
import type { AsmResult } from "../protocol/results";
import { suppliedHeaders } from "../protocol/suppliedHeaders";
import { toolchainFor } from "../toolchains/pinned";
import { type ExplorerRequest, TheirCompilers, TheirLibraries, TheirResult } from "./messages";
import { diagnosticsFrom, functionsFrom } from "./fromExplorer";
import { getNativeInstructionSet } from "../assembly/registry";

const LIST_SECONDS = 3;
const KEPT_MS = { found: 300_000, failed: 5000 };
const MOST_ANSWER_BYTES = 32 * 2 ** 20;
const FILTERS = { labels: true, directives: true, commentOnly: true, demangle: true, libraryCode: true };

/** A self-hosted Compiler Explorer, as a source of listings. Whatever goes wrong with it becomes a plain message. */
export class Explorer {
  readonly url: string;
  private known: { list: Promise<ExplorerCompilers>; until: number } | undefined;

  constructor(
    address: string,
    private readonly limits: Limits,
  ) {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.username !== "") {
      throw new Error("HOTPATH_CE_URL is not an address such as http://10.0.0.6:10240, without a user or password.");
    }
    this.url = url.origin + url.pathname.replace(/\/?$/, "/");
  }

  private async ask<T>(
    path: string,
    schema: z.ZodType<T>,
    seconds: number,
    body?: object,
    signal?: AbortSignal,
  ): Promise<T> {
    const timeout = AbortSignal.timeout(seconds * 1000);
    const trouble = (what: string): Failure =>
      new Failure("unavailable", `Compiler Explorer at ${this.url} ${what}. Our own compilers still work.`);
    const chunks: Uint8Array[] = [];
    try {
      const response = await fetch(this.url + path, {
        ...(body && { method: "POST", body: JSON.stringify(body) }),
        headers: { Accept: "application/json", ...(body && { "Content-Type": "application/json" }) },
        signal: AbortSignal.any(signal ? [timeout, signal] : [timeout]),
      });
      if (!response.ok) throw trouble(`answered with status ${response.status}`);
      let size = 0;
      for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
        if ((size += chunk.length) > MOST_ANSWER_BYTES) throw trouble("sent too long an answer");
        chunks.push(chunk);
      }
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw signal?.aborted
        ? cancelled()
        : trouble(timeout.aborted ? `did not answer within ${seconds} s` : "cannot be reached");
    }
    try {
      return schema.parse(JSON.parse(Buffer.concat(chunks).toString()));
    } catch {
      throw trouble("gave an answer that is not its API's");
    }
  }

  private async compilersOf(language: LanguageId): Promise<ExplorerCompilers["compilers"]> {
    const path = `api/compilers/${LANGUAGES[language].explorerId}?fields=id,name,semver`;
    const all = await this.ask(path, TheirCompilers, LIST_SECONDS);
    return all.map(({ id, name, semver }) => ({ id: EXPLORER_PREFIX + id, name, language, version: semver ?? "" }));
  }

  private async offer(): Promise<ExplorerCompilers> {
    // An instance need not have Java or libraries.
    const [cpp, java, theirLibraries] = await Promise.all([
      this.compilersOf("cpp"),
      this.compilersOf("java").catch(() => []),
      this.ask(`api/libraries/${LANGUAGES.cpp.explorerId}`, TheirLibraries, LIST_SECONDS).catch(() => []),
    ]);
    const libraries: Record<string, string> = {};
    for (const { id, versions } of theirLibraries) {
      const newest = versions.at(-1);
      if (newest && id in PUBLIC_LIBRARIES) libraries[id] = newest.id;
    }
    const ourJava = java.filter(({ id }) => id.startsWith(EXPLORER_PREFIX + OUR_PREFIX));
    return { problem: null, compilers: [...cpp, ...ourJava], libraries };
  }

  /** Its C++ compilers and libraries, and any Java compilers that it has from us. Ours are marked by their ids. */
  compilers(): Promise<ExplorerCompilers> {
    if (this.known && performance.now() < this.known.until) return this.known.list;
    const list = this.offer().catch((error: Failure) => {
      known.until = performance.now() + KEPT_MS.failed;
      return { problem: error.message, compilers: [] };
    });
    const known = (this.known = { list, until: performance.now() + KEPT_MS.found });
    return list;
  }

  /** Never rejects: whatever goes wrong is in the result. */
  async list(request: ExplorerRequest, signal: AbortSignal): Promise<AsmResult> {
    try {
      return await this.compile(request, signal);
    } catch (error) {
      return failedBuild("asm", error) as AsmResult;
    }
  }

  /** Stores a state that is too long for a link, and returns its address. */
  async shorten(state: object): Promise<string> {
    const { url } = await this.ask("api/shortener", z.object({ url: z.url() }), LIST_SECONDS, state);
    // It builds the address from the request's Host, which a proxy may have changed.
    return `${this.url}z/${encodeURIComponent(url.replace(/.*\//, ""))}`;
  }

  private async compile(
    { toolchain = "", syntax, ...request }: ExplorerRequest,
    signal: AbortSignal,
  ): Promise<AsmResult> {
    const [main, ...others] = admitFiles(request.files, "cpp", this.limits);
    // It may have no sandbox, so it gets no flag that ours would refuse.
    const flags = [...toolchainFor("cpp").defaultFlags, ...admitFlags("cpp", request.flags)];
    // Our own compilers turn OpenMP on for code that uses it, and the listings are there to be compared.
    if (librariesUsed([main, ...others], flags).includes("openmp")) flags.push("-fopenmp");
    const { problem, compilers, libraries = {} } = await this.compilers();
    if (problem) throw new Failure("unavailable", problem);
    const compiler = compilers.find(({ id, language }) => id === toolchain && language === "cpp");
    if (!compiler || request.language !== "cpp")
      throw new Failure("rejected", `Compiler Explorer has no C++ compiler ${toolchain}.`);

    const id = toolchain.slice(EXPLORER_PREFIX.length);
    const needed = id.startsWith(OUR_PREFIX) ? [] : explorerLibrariesUsed([main, ...others]);
    const supplied = id.startsWith(OUR_PREFIX) ? [] : suppliedHeaders([main, ...others].map(({ content }) => content));
    const options = {
      userArguments: [...flags, ...supplied.flatMap((header) => ["-include", header])].join(" "),
      filters: { ...FILTERS, intel: syntax !== "att" },
      libraries: needed.filter((each) => each in libraries).map((each) => ({ id: each, version: libraries[each] })),
    };
    const body = {
      source: main.content,
      files: others.map(({ name, content }) => ({ filename: name, contents: content })),
      options,
    };
    const { code, timedOut, stderr, asm } = await this.ask(
      `api/compiler/${encodeURIComponent(id)}/compile`,
      TheirResult,
      this.limits.compileSeconds,
      body,
      signal,
    );

    const diagnostics = diagnosticsFrom(stderr, main.name);
    const output = stripVTControlCharacters(stderr.map(({ text }) => text).join("\n")).slice(
      0,
      this.limits.outputKeptBytes,
    );
    if (timedOut) throw new Failure("time-limit", "Compiler Explorer gave up on this code at its own time limit.");
    if (code !== 0) {
      const error = diagnostics.find(({ severity }) => severity === "error");
      const reason = error ? `Line ${error.line}: ${error.message}` : output.split("\n")[0];
      throw new Failure("compile-error", `The code does not compile there. ${reason}`, { diagnostics, output });
    }
    if (asm.length === 1 && /^<No output|too large/i.test(asm[0]?.text ?? "")) {
      throw new Failure("output-limit", `Compiler Explorer gave no listing: ${asm[0]?.text}`);
    }
    const about = { toolchain: { id: toolchain, version: compiler.version }, flags: flags.join(" ") };
    return {
      ...buildOutcome(undefined),
      ...about,
      diagnostics,
      functions: functionsFrom(asm, main.name, getNativeInstructionSet("x86")),
    };
  }
}
