import { spawn } from "node:child_process";
import { once } from "node:events";

/** Starts `hotpath serve` as an operator does. `link` is the one for the first instructor, if it printed one. */
export async function serve(data, ...options) {
  const args = ["bin/hotpath.mjs", "serve", "--port", "0", "--data", data, ...options];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "close");
  const [printed] = await Promise.race([once(server.stdout, "data"), ended]);
  const [origin, link] = String(printed).match(/http:\S+/g);
  const stop = async (signal = "SIGTERM") => {
    server.kill(signal);
    await ended;
  };
  return { origin, link, token: link?.split("=")[1], stop };
}
