import { codeOnly } from "../sources";

const BENCHMARK_HEADER = "benchmark/benchmark.h";
const SKIPPED_OR_INCLUDE =
  /\s+|\/\/[^\n\\]*\n|\/\*[^]*?\*\/|#[ \t]*include[ \t]*<(\w[\w+-]*(?:\/\w[\w+-]*)*(?:\.\w+)?)>/y;

/** Whether the snippet counts on Google Benchmark being there already, as Quick Bench's do. */
export function lacksBenchmarkHeader(sources: readonly string[]): boolean {
  const includes = /^[ \t]*#[ \t]*include[ \t]*[<"]benchmark\/benchmark\.h/m;
  const uses = /\bbenchmark::State\b|\bBENCHMARK\w*\s*\(/;
  return !sources.some((source) => includes.test(source)) && sources.some((source) => uses.test(codeOnly(source)));
}

/**
 * The library headers that a snippet includes before anything else. Precompiling just these cannot hide a missing
 * include, or get ahead of a `#define` or `#pragma` that was meant to affect one.
 */
export function leadingHeaders(source: string, withBenchmark: boolean): string[] {
  const headers = withBenchmark ? [BENCHMARK_HEADER] : [];
  SKIPPED_OR_INCLUDE.lastIndex = 0;
  for (let match; (match = SKIPPED_OR_INCLUDE.exec(source));) if (match[1]) headers.push(match[1]);
  return headers;
}
