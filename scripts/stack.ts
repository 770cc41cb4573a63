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
/** Each service of compose.yaml, and the image of the Dockerfile that it runs. */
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

/** What /proc/1/status must say in every container. */
const CONFINEMENT = {
  "runs as user 1000": /^Uid:\s1000\s/m,
  "has no capabilities": /^CapBnd:\s0+$/m,
  "cannot gain privileges": /^NoNewPrivs:\s1$/m,
  "has a seccomp filter": /^Seccomp:\s2$/m,
  "has an init as its first process": /^Name:.*init$/m,
};
/** A line of /proc/net/route whose destination is 0.0.0.0. */
const DEFAULT_ROUTE = /^\S+\s00000000\s/m;

function runVisibly(program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd: root, stdio: "inherit" });
}

function compose(...args: string[]): void {
  runVisibly(composer, ...composerArguments, "-p", PROJECT, "--profile", "https", ...args);
}

/** What docker or podman prints. */
const engineOutput = (...args: string[]): string => execFileSync(engine, args, { encoding: "utf8" }).trim();

function containerOf(service: string): string {
  const inProject = `label=com.docker.compose.project=${PROJECT}`;
  const ofService = `label=com.docker.compose.service=${service}`;
  return engineOutput("ps", "-aq", "--filter", inProject, "--filter", ofService);
}

const runInside = (service: string, script: string): string =>
  engineOutput("exec", containerOf(service), "sh", "-c", script);

function buildWithPodman(): void {
  const { HOTPATH_BASE: base, HOTPATH_TOOLCHAINS: toolchains = "", SSL_CERT_FILE: certificates } = process.env;
  const options = ["--network=host", "--layers", "-f", "docker/Dockerfile", "--build-arg", `TOOLCHAINS=${toolchains}`];
  if (base) options.push("--build-arg", `BASE=${base}`);
  if (certificates) options.push("--secret", `id=ca,src=${certificates}`);
  for (const target of Object.values(SERVICES)) {
    runVisibly(engine, "build", ...options, "--target", target, "-t", `localhost/${PROJECT}-${target}`, ".");
  }
}

/** Without systemd, podman runs a health check only when it is asked to. */
function isHealthy(service: string): boolean {
  if (engine === "podman") return spawnSync(engine, ["healthcheck", "run", containerOf(service)]).status === 0;
  return engineOutput("inspect", "--format", "{{.State.Health.Status}}", containerOf(service)) === "healthy";
}

/** Those of the service's addresses at which the worker can connect to the port. */
function addressesOpenToWorker(service: string, port: number): string[] {
  const format = "{{range .NetworkSettings.Networks}}{{.IPAddress}} {{end}}";
  const addresses = engineOutput("inspect", "--format", format, containerOf(service)).split(" ");
  return addresses.filter((host) => {
    const script = `net.connect({ port: ${port}, host: '${host}', timeout: 2000 }, () => process.exit()).on('timeout', () => process.exit(1))`;
    return spawnSync(engine, ["exec", containerOf("worker"), "node", "-e", script]).status === 0;
  });
}

function checkConfinement(): void {
  for (const service of Object.keys(SERVICES)) {
    const status = runInside(service, "cat /proc/1/status");
    for (const [rule, line] of Object.entries(CONFINEMENT)) assert.match(status, line, `The ${service} ${rule}`);
    assert.match(runInside(service, "touch /app/x 2>&1 || true"), /Read-only/, service);
  }
  assert.equal(runInside("worker", "find / -name 'hotpath.db*' -o -name docker.sock 2>/dev/null || true"), "");
  assert.ok(addressesOpenToWorker("valkey", 6379).length > 0, "The worker reaches the queue");
  assert.deepEqual(addressesOpenToWorker("server", 3000), [], "The worker does not reach the server");
  assert.doesNotMatch(runInside("worker", "cat /proc/net/route"), DEFAULT_ROUTE, "The worker has no default route");
}

async function checkHttps(): Promise<void> {
  const ca = runInside("proxy", "cat /data/caddy/pki/authorities/local/root.crt");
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
if (engine === "docker") compose("build");
else buildWithPodman();
try {
  compose("up", "--detach", "--no-build");
  for (const service of Object.keys(SERVICES))
    await withProgress(`Waiting for ${service}`, () => until(() => isHealthy(service), 300));
  await withProgress("Checking the confinement", () => Promise.resolve(checkConfinement()));
  await withProgress("Checking HTTPS", checkHttps);
  const HOTPATH_STACK_LINK = /http:\S+#link=\S+/.exec(engineOutput("logs", containerOf("server")))?.[0];
  assert.ok(HOTPATH_STACK_LINK, "The server printed its first link");
  const test = ["test", "teaching", "--grep", "from first start"];
  assert.ok(
    succeeds(npmProgram("playwright"), test, { HOTPATH_CHROMIUM, HOTPATH_STACK_LINK }),
    "The browser test passed",
  );
  assert.match(runInside("server", "hotpath backup /data/backup.db && hotpath restore /data/backup.db"), /Restored/);
  console.log("The stack works.");
} catch (error) {
  compose("logs", "--tail", "30");
  throw error;
} finally {
  compose("down", "--volumes");
}
