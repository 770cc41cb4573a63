// Builds the images, starts compose.yaml as a project of its own, checks how it is confined, and runs a class on it.
// With Docker by default. HOTPATH_COMPOSE=podman-compose uses podman, where HOTPATH_BASE may name another base image.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { withProgress } from "../runner/src/cli/terminal";
import { findOrInstallChromium } from "./chromium";
import { npmProgram, root, succeeds, until } from "./steps";

const PROJECT = "hotpath-trial";
const ADDRESS = "127.0.0.1:3917";
const HTTPS_PORT = 3918;
const SERVICES = { server: "server", valkey: "queue", worker: "worker", proxy: "proxy" };
const [composer = "", ...composerArguments] = (process.env.HOTPATH_COMPOSE ?? "docker compose").split(" ");
const engine = composer.includes("podman") ? "podman" : "docker";

Object.assign(process.env, {
  HOTPATH_IMAGE: `localhost/${PROJECT}`,
  HOTPATH_SUBNET: "172.31.253",
  HOTPATH_URL: `http://${ADDRESS}`,
  HOTPATH_LISTEN: ADDRESS,
  HOTPATH_HTTP: "127.0.0.1:3919",
  HOTPATH_HTTPS: `127.0.0.1:${HTTPS_PORT}`,
  HOTPATH_DOMAIN: "localhost",
  HOTPATH_READING: "open",
  HOTPATH_TAG: "latest",
});

const loudly = (program: string, ...args: string[]): unknown =>
  execFileSync(program, args, { cwd: root, stdio: "inherit" });
const ask = (...args: string[]): string => execFileSync(engine, args, { encoding: "utf8" }).trim();
const compose = (...args: string[]): unknown =>
  loudly(composer, ...composerArguments, "-p", PROJECT, "--profile", "https", ...args);
const containerOf = (service: string): string =>
  ask(
    "ps",
    "-aq",
    "--filter",
    `label=com.docker.compose.project=${PROJECT}`,
    "--filter",
    `label=com.docker.compose.service=${service}`,
  );
const inside = (service: string, script: string): string => ask("exec", containerOf(service), "sh", "-c", script);

function build(): void {
  if (engine === "docker") return void compose("build");
  const { HOTPATH_BASE: base, HOTPATH_TOOLCHAINS: toolchains = "", SSL_CERT_FILE: certificates } = process.env;
  const options = [
    ...["--network=host", "--layers", "-f", "docker/Dockerfile", "--build-arg", `TOOLCHAINS=${toolchains}`],
    ...(base ? ["--build-arg", `BASE=${base}`] : []),
    ...(certificates ? ["--secret", `id=ca,src=${certificates}`] : []),
  ];
  for (const target of Object.values(SERVICES)) {
    loudly(engine, "build", ...options, "--target", target, "-t", `localhost/${PROJECT}-${target}`, ".");
  }
}

/** Without systemd, podman runs a health check only when it is asked to. */
function isHealthy(service: string): boolean {
  if (engine === "podman") return spawnSync(engine, ["healthcheck", "run", containerOf(service)]).status === 0;
  return ask("inspect", "--format", "{{.State.Health.Status}}", containerOf(service)) === "healthy";
}

function checkConfinement(): void {
  for (const service of Object.keys(SERVICES)) {
    const status = inside(service, "cat /proc/1/status");
    for (const line of [/^Uid:\s1000\s/m, /^CapBnd:\s0+$/m, /^NoNewPrivs:\s1$/m, /^Seccomp:\s2$/m, /^Name:.*init$/m]) {
      assert.match(status, line, `${service}: ${line}`);
    }
    assert.match(inside(service, "touch /app/x 2>&1 || true"), /Read-only/, service);
  }
  assert.equal(inside("worker", "find / -name 'hotpath.db*' -o -name docker.sock 2>/dev/null || true"), "");
  const reaches = (service: string, port: number): string[] =>
    ask("inspect", "--format", "{{range .NetworkSettings.Networks}}{{.IPAddress}} {{end}}", containerOf(service))
      .split(" ")
      .filter((host) => {
        const script = `net.connect({ port: ${port}, host: '${host}', timeout: 2000 }, () => process.exit()).on('timeout', () => process.exit(1))`;
        return spawnSync(engine, ["exec", containerOf("worker"), "node", "-e", script]).status === 0;
      });
  assert.equal(reaches("valkey", 6379).length > 0, true, "The worker reaches the queue");
  assert.deepEqual(reaches("server", 3000), [], "The worker does not reach the server");
  assert.doesNotMatch(inside("worker", "cat /proc/net/route"), /^\S+\s00000000\s/m, "The worker has no default route");
}

async function checkHttps(): Promise<void> {
  const ca = inside("proxy", "cat /data/caddy/pki/authorities/local/root.crt");
  const request = get({
    host: "127.0.0.1",
    port: HTTPS_PORT,
    path: "/api/v1/health",
    ca,
    headers: { Host: "localhost" },
  });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  assert.equal(response.resume().statusCode, 200);
}

const HOTPATH_CHROMIUM = await findOrInstallChromium();
build();
try {
  compose("up", "--detach", "--no-build");
  for (const service of Object.keys(SERVICES))
    await withProgress(`Waiting for ${service}`, () => until(() => isHealthy(service), 300));
  await withProgress("Checking the confinement", () => Promise.resolve(checkConfinement()));
  await withProgress("Checking HTTPS", checkHttps);
  const HOTPATH_STACK_LINK = /http:\S+#link=\S+/.exec(ask("logs", containerOf("server")))?.[0];
  assert.ok(HOTPATH_STACK_LINK, "The server printed its first link");
  const test = ["test", "teaching", "--grep", "from first start"];
  assert.ok(
    succeeds(npmProgram("playwright"), test, { HOTPATH_CHROMIUM, HOTPATH_STACK_LINK }),
    "The browser test passed",
  );
  assert.match(inside("server", "hotpath backup /data/trial.db && hotpath restore /data/trial.db"), /Restored/);
  console.log("The stack works.");
} catch (error) {
  compose("logs", "--tail", "30");
  throw error;
} finally {
  compose("down", "--volumes");
}
