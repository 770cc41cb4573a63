// Reads the address of Valkey, with its password and certificate, from the operator's settings.
import { readFileSync } from "node:fs";
import type { RedisOptions } from "ioredis";
import { messageOf } from "../../protocol/failure";

const DEFAULT_PORT = 6379;
const RECONNECT_MS = 500;
const PLAIN_PROTOCOLS = ["redis:", "valkey:"];
const TLS_PROTOCOLS = ["rediss:", "valkeys:"];

export interface QueueAddress {
  /** For logs and messages: the address without its password. */
  shown: string;
  options: Pick<RedisOptions, "host" | "port" | "username" | "password" | "tls"> & { retryStrategy(): number };
}

function readFileNamedBy(variable: string, environment: NodeJS.ProcessEnv): string | undefined {
  const path = environment[variable];
  if (!path) return undefined;
  try {
    return readFileSync(path, "utf8").trim();
  } catch (error) {
    throw new Error(`Cannot read ${variable}: ${messageOf(error)}.`, { cause: error });
  }
}

export function queueAddress(given: string, environment = process.env): QueueAddress {
  const url = URL.parse(given);
  if (!url?.hostname || ![...PLAIN_PROTOCOLS, ...TLS_PROTOCOLS].includes(url.protocol)) {
    throw new Error("The queue's address must be redis://HOST:PORT, or rediss://HOST:PORT for TLS.");
  }
  const password = readFileNamedBy("HOTPATH_QUEUE_PASSWORD_FILE", environment) ?? decodeURIComponent(url.password);
  if (!password) {
    throw new Error("The queue needs a password. Set HOTPATH_QUEUE_PASSWORD_FILE to a file that holds it.");
  }

  const options: QueueAddress["options"] = {
    // A URL puts an IPv6 address in brackets.
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || DEFAULT_PORT),
    password,
    retryStrategy: () => RECONNECT_MS,
  };
  if (url.username) options.username = decodeURIComponent(url.username);
  if (TLS_PROTOCOLS.includes(url.protocol)) options.tls = { ca: readFileNamedBy("HOTPATH_QUEUE_CA_FILE", environment) };
  return { shown: `${url.protocol}//${url.host}`, options };
}
