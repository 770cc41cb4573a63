// The `queue` command, which runs the pinned Valkey.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import { install } from "../toolchains/install";
import { Home } from "../toolchains/locations";
import { VALKEY } from "../toolchains/pinned";
import { parsePort } from "./options";
import { UsageError, withProgress } from "./terminal";

interface ValkeyOptions {
  host: string;
  port: number;
  passwordFile?: string;
  tlsPort?: number;
  tlsCert?: string;
  tlsKey?: string;
  installOnly?: boolean;
}

function readOrCreatePassword(file: string): string {
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flag: "wx" });
  }
  const password = readFileSync(file, "utf8").trim();
  if (password === "") throw new UsageError(`${file} is empty. Delete it, and a password will be made.`);
  return password;
}

type Settings = Record<string, string | number>;

function tlsSettings({ tlsPort, tlsCert, tlsKey }: ValkeyOptions): Settings {
  if (tlsPort === undefined && tlsCert === undefined && tlsKey === undefined) return {};
  if (tlsPort === undefined || tlsCert === undefined || tlsKey === undefined) {
    throw new UsageError("TLS needs all of --tls-port, --tls-cert and --tls-key.");
  }
  // Variables that are not set give empty arguments, and those leave TLS off.
  if (tlsCert === "" || tlsKey === "") return {};
  return {
    "tls-port": tlsPort,
    "tls-cert-file": resolve(tlsCert),
    "tls-key-file": resolve(tlsKey),
    "tls-auth-clients": "no",
  };
}

/** Valkey stores nothing on disk, as the server sends again whatever a restart loses. */
function configurationOf(options: ValkeyOptions): string {
  const { host, port, passwordFile } = options;
  if (!passwordFile) throw new UsageError("The queue needs --password-file. If there is no such file, one is made.");
  const tls = tlsSettings(options);
  const settings: Settings = {
    bind: host,
    port,
    requirepass: readOrCreatePassword(passwordFile),
    dir: tmpdir(),
    save: "",
    maxmemory: "256mb",
    "maxmemory-policy": "noeviction",
    ...tls,
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name} ${JSON.stringify(value)}\n`);
  return lines.join("");
}

async function runValkey(options: ValkeyOptions): Promise<void> {
  const home = new Home();
  await install(home, [VALKEY], withProgress);
  if (options.installOnly) return;
  const configuration = configurationOf(options);
  // On standard input, the password shows in no list of processes.
  const valkey = spawn(join(home.prefix(VALKEY), "bin", "valkey-server"), ["-"], {
    stdio: ["pipe", "inherit", "inherit"],
  });
  valkey.stdin.end(configuration);
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => valkey.kill(signal));
  const [code] = (await once(valkey, "close")) as [number | null];
  process.exitCode = code === 0 ? 0 : 1;
}

export function addQueueCommand(program: Command): void {
  program
    .command("queue")
    .description("run the pinned Valkey, for a server and its workers")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--port <number>", "without TLS; 0 for none", parsePort, 6379)
    .addOption(new Option("--password-file <file>", "made if there is none").env("HOTPATH_QUEUE_PASSWORD_FILE"))
    .option("--tls-port <number>", "with TLS", parsePort)
    .option("--tls-cert <file>", "its certificate, as PEM")
    .option("--tls-key <file>", "and its key")
    .option("--install-only", "install it, and stop")
    .action(runValkey);
}
