import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { install } from "../toolchains/install";
import { Home } from "../toolchains/locations";
import { VALKEY } from "../toolchains/pinned";
import { withProgress, UsageError } from "./terminal";

export interface ValkeyOptions {
  host: string;
  port: number;
  passwordFile?: string;
  tlsPort?: number;
  tlsCert?: string;
  tlsKey?: string;
  installOnly?: boolean;
}

function passwordIn(file: string): string {
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flag: "wx" });
  }
  const password = readFileSync(file, "utf8").trim();
  if (password === "") throw new UsageError(`${file} is empty. Delete it, and a password will be made.`);
  return password;
}

/** Runs the pinned Valkey. It stores nothing, as the server sends again whatever a restart loses. */
export async function runValkey({
  host,
  port,
  passwordFile,
  tlsPort,
  tlsCert,
  tlsKey,
  installOnly,
}: ValkeyOptions): Promise<void> {
  const home = new Home();
  await install(home, [VALKEY], withProgress);
  if (installOnly) return;
  if (!passwordFile) throw new UsageError("The queue needs --password-file. If there is no such file, one is made.");
  if (new Set([tlsPort, tlsCert, tlsKey].map((each) => each === undefined)).size > 1) {
    throw new UsageError("TLS needs all of --tls-port, --tls-cert and --tls-key.");
  }
  const settings = {
    bind: host,
    port,
    requirepass: passwordIn(passwordFile),
    dir: tmpdir(),
    save: "",
    maxmemory: "256mb",
    "maxmemory-policy": "noeviction",
    ...(tlsCert &&
      tlsKey && {
        "tls-port": tlsPort,
        "tls-cert-file": resolve(tlsCert),
        "tls-key-file": resolve(tlsKey),
        "tls-auth-clients": "no",
      }),
  };
  // On standard input, the password shows in no list of processes.
  const valkey = spawn(join(home.prefix(VALKEY), "bin", "valkey-server"), ["-"], {
    stdio: ["pipe", "inherit", "inherit"],
  });
  valkey.stdin.end(
    Object.entries(settings)
      .map(([name, value]) => `${name} ${JSON.stringify(value)}\n`)
      .join(""),
  );
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => valkey.kill(signal));
  const [code] = (await once(valkey, "close")) as [number | null];
  process.exitCode = code === 0 ? 0 : 1;
}
