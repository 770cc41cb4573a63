// Makes requests of a self-hosted Compiler Explorer. Whatever goes wrong with one becomes a plain message.
import type * as z from "zod";
import { cancelled, Failure } from "../protocol/failure";

const MAX_ANSWER_BYTES = 32 * 2 ** 20;

interface RequestOptions {
  seconds: number;
  /** With one, the request is a POST. */
  body?: object;
  signal?: AbortSignal;
}

export class ExplorerApi {
  /** Ends in a slash. */
  readonly url: string;

  constructor(address: string) {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.username !== "") {
      throw new Error("HOTPATH_CE_URL is not an address such as http://10.0.0.6:10240, without a user or password.");
    }
    this.url = url.origin + url.pathname.replace(/\/?$/, "/");
  }

  async request<T>(path: string, schema: z.ZodType<T>, { seconds, body, signal }: RequestOptions): Promise<T> {
    const timeout = AbortSignal.timeout(seconds * 1000);
    let text: string;
    try {
      text = await this.fetchText(path, body, AbortSignal.any(signal ? [timeout, signal] : [timeout]));
    } catch (error) {
      if (error instanceof Failure) throw error;
      if (signal?.aborted) throw cancelled();
      throw this.unavailable(timeout.aborted ? `did not answer within ${seconds} s` : "cannot be reached");
    }
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw this.unavailable("gave an answer that is not its API's");
    }
  }

  private async fetchText(path: string, body: object | undefined, signal: AbortSignal): Promise<string> {
    const headers = new Headers({ Accept: "application/json" });
    const request: RequestInit = { headers, signal };
    if (body) {
      headers.set("Content-Type", "application/json");
      request.method = "POST";
      request.body = JSON.stringify(body);
    }
    const response = await fetch(this.url + path, request);
    if (!response.ok) throw this.unavailable(`answered with status ${response.status}`);

    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
      bytes += chunk.length;
      if (bytes > MAX_ANSWER_BYTES) throw this.unavailable("sent too long an answer");
      chunks.push(chunk);
    }
    return Buffer.concat(chunks).toString();
  }

  private unavailable(problem: string): Failure {
    return new Failure("unavailable", `Compiler Explorer at ${this.url} ${problem}. Our own compilers still work.`);
  }
}
