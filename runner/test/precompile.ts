// Precompiles the header that nearly every test's snippet begins with, which is most of the work of compiling one.
import { admit } from "../src/jobs/admission";
import type { Worker } from "../src/jobs/worker";

export async function precompileBenchmarkHeader(worker: Worker, toolchain: string): Promise<void> {
  const files = [{ name: "snippet.cpp", content: "#include <benchmark/benchmark.h>\n" }];
  await worker.precompileHeaders(
    admit({ kind: "bench", files, libraries: [], builds: [{ toolchain }] }, worker.limits),
  );
  await worker.cores.idleTasksDone();
}
