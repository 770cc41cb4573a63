// A runner in a process of its own, so that the guards' tests can start it as another user.
import { Runner, snippetJob } from "@runner/jobs/runner";
import { DEFAULT_LIMITS } from "@runner/protocol/limits";
import { DEFAULT_TOOLCHAINS } from "@runner/toolchains/pinned";

process.on("message", async ({ limits, kind, request }) => {
  const runner = new Runner(undefined, { ...DEFAULT_LIMITS, ...limits });
  if (!request) for (const toolchain of DEFAULT_TOOLCHAINS) await runner.worker.prepare(toolchain);
  const result = request ? await runner.run(snippetJob(kind, request)) : {};
  await runner.close();
  process.send(result);
});
