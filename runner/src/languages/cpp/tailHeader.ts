// Makes a copy of Google Benchmark's header whose loops tell the harness when each operation ends.
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Failure } from "../../protocol/failure";
import type { Build, JobContext } from "../language";

const CALL = "::hotpath_end_operation();";

/** The library's version is pinned, and so is the text that these follow. */
const EDITS: [after: string, addition: string][] = [
  ["#define BENCHMARK_BENCHMARK_H_\n", 'extern "C" void hotpath_end_operation() noexcept;\n'],
  // The step of `for (auto _ : state)`.
  ["    --cached_;", CALL],
  // The test of `while (state.KeepRunning())`. The harness ignores the first, which comes before the loop has begun.
  ["  assert(is_batch || n == 1);", CALL],
];

function applyEdits(header: string): string {
  let text = header;
  for (const [after, addition] of EDITS) {
    if (!text.includes(after)) throw new Failure("unavailable", `Google Benchmark's header has no "${after.trim()}".`);
    text = text.replace(after, () => after + addition);
  }
  return text;
}

/** The same build, with that copy in the place of the library's header. */
export async function withTailHeader({ artifacts, home }: JobContext, build: Build): Promise<Build> {
  const { libraries } = build.toolchain;
  const folder = await artifacts.obtain(["header for the tail", EDITS, libraries.fingerprint], async () => {
    const header = await readFile(join(home.prefix(libraries), "include", "benchmark", "benchmark.h"), "utf8");
    return new Map([["benchmark.h", Buffer.from(applyEdits(header))]]);
  });
  // The flag keeps its programs and precompiled headers apart from the usual ones in the cache.
  const flags = [...build.flags, `-DHOTPATH_TAIL=${basename(folder)}`];
  return { ...build, flags, benchmarkHeader: join(folder, "benchmark.h") };
}
