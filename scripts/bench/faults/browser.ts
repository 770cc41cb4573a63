// Runs the site's own code under Node, with a cookie, a storage and a window for each person.
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { root } from "../../steps";
import type * as PageModule from "./page";

export type Page = typeof PageModule;

/** A request of the page's, with the JSON that went each way. */
export interface Exchange {
  path: string;
  sent: unknown;
  code: number;
  received: unknown;
}

/** What the page's code gets in place of a browser's globals. `open` gives the values in this order. */
const GLOBALS = ["module", "require", "window", "document", "localStorage", "fetch", "EventSource"];
const SITE_CONFIG = { baseUrl: "/", customFields: { course: true } };

/** As in a browser, what is stored shows as its own properties. */
class LocalStorage {
  getItem(key: string): string | null {
    return Object.hasOwn(this, key) ? String(Reflect.get(this, key)) : null;
  }

  setItem(key: string, text: string): void {
    Reflect.set(this, key, text);
  }

  removeItem(key: string): void {
    Reflect.deleteProperty(this, key);
  }
}

/** As much of `idb-keyval` as the page's receipts use, as Node has no IndexedDB. */
function keyValueStore(): object {
  const values = new Map<string, unknown>();
  return {
    createStore: () => "the only store",
    keys: async () => [...values.keys()],
    getMany: async (keys: string[]) => keys.map((key) => values.get(key)),
    setMany: async (entries: [string, unknown][]) => entries.forEach(([key, value]) => values.set(key, value)),
    delMany: async (keys: string[]) => keys.forEach((key) => values.delete(key)),
  };
}

/** As much of `EventSource` as the page uses. */
function eventSourceOver(request: (url: string, options: RequestInit) => Promise<Response>): unknown {
  return class {
    onmessage?: (event: { data: string }) => void;
    onerror?: () => void;
    private readonly closed = new AbortController();

    constructor(url: string) {
      void this.follow(url);
    }

    close(): void {
      this.closed.abort();
    }

    /** To a page, a stream that ends is as much an error as one that breaks, unless the page closed it. */
    private async follow(url: string): Promise<void> {
      await this.read(url).catch(() => undefined);
      if (!this.closed.signal.aborted) this.onerror?.();
    }

    private async read(url: string): Promise<void> {
      const { body } = await request(url, { signal: this.closed.signal });
      let unfinished = "";
      for await (const text of body?.pipeThrough(new TextDecoderStream()) as unknown as AsyncIterable<string>) {
        const events = (unfinished + text).split("\n\n");
        unfinished = events.pop() ?? "";
        for (const event of events)
          if (event.startsWith("data: ")) this.onmessage?.({ data: event.slice("data: ".length) });
      }
    }
  };
}

async function compilePage(): Promise<ReturnType<typeof compileFunction>> {
  const { outputFiles } = await build({
    entryPoints: [join(root, "scripts", "bench", "faults", "page.ts")],
    bundle: true,
    format: "cjs",
    external: ["react", "react-dom", "zod", "idb-keyval", "@generated/*", "@docusaurus/*"],
    write: false,
  });
  return compileFunction(outputFiles.map(({ text }) => text).join(""), GLOBALS);
}

/** Opens browsers on one server. */
export class Browsers {
  private closed = false;
  private readonly requirePackage = createRequire(join(root, "package.json"));

  private constructor(
    private readonly origin: string,
    private readonly script: ReturnType<typeof compileFunction>,
  ) {}

  static async on(origin: string): Promise<Browsers> {
    return new Browsers(origin, await compilePage());
  }

  /** A new browser, with the site open in it. `onExchange` sees every answer that the page gets. */
  open(onExchange: (exchange: Exchange) => void = () => undefined): Page {
    let cookie = "";
    const request = async (path: string, options: RequestInit = {}): Promise<Response> => {
      if (this.closed) return new Promise(() => undefined);
      const headers = new Headers(options.headers);
      if (cookie) headers.set("Cookie", cookie);
      const response = await fetch(new URL(path, this.origin), { ...options, headers });
      cookie = response.headers.getSetCookie().at(-1)?.split(";")[0] ?? cookie;
      return response;
    };
    const watchedRequest = async (path: string, options: RequestInit = {}): Promise<Response> => {
      const response = await request(path, options);
      const text = await response.text();
      const sent: unknown = typeof options.body === "string" ? JSON.parse(options.body) : undefined;
      onExchange({ path: path.replace("/api/v1/", ""), sent, code: response.status, received: JSON.parse(text) });
      return new Response(text, response);
    };

    const window = Object.assign(new EventTarget(), {
      setTimeout,
      clearTimeout,
      // The page reloads itself only to take a person's work off the screen, and there is no screen here.
      location: { pathname: "/", reload: () => undefined },
      setInterval: (action: () => void, ms: number) => setInterval(action, ms).unref(),
    });
    const document = Object.assign(new EventTarget(), { hidden: false });
    const provided: Record<string, object> = {
      "@generated/docusaurus.config": SITE_CONFIG,
      "@docusaurus/router": {},
      "idb-keyval": keyValueStore(),
    };
    const require = (name: string): unknown => provided[name] ?? this.requirePackage(name);
    const module = { exports: {} as Page };
    const globals = [module, require, window, document, new LocalStorage(), watchedRequest, eventSourceOver(request)];
    Reflect.apply(this.script, undefined, globals);
    module.exports.startSyncing();
    return module.exports;
  }

  /** No request gets an answer any more, so the pages stop trying again. */
  close(): void {
    this.closed = true;
  }
}
