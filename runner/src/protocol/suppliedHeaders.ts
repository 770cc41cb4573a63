// The headers that a snippet gets without including them, here and in Compiler Explorer.
import { codeOnly } from "./codeOnly";

const BENCHMARK_HEADER = "benchmark/benchmark.h";

/** Each has a header of the same name. */
const CONTAINERS = ["array", "deque", "list", "map", "set", "string", "unordered_map", "unordered_set", "vector"];

/** By header, what the examples in Google Benchmark's guide, and their like, use without including it. */
const STANDARD_HEADERS: Record<string, RegExp> = {
  algorithm: /\bstd::(sort|find|copy|fill|shuffle|lower_bound|m(in|ax)_element)\b/,
  chrono: /\bstd::chrono\b/,
  cstring: /\b(mem(cpy|set|move|cmp)|str(len|cmp|cpy))\s*\(/,
  iostream: /\bstd::(cout|cerr)\b/,
  numeric: /\bstd::(iota|accumulate)\b/,
  random: /\bstd::(mt19937|random_device|uniform_)/,
  thread: /\bstd::(this_thread|j?thread)\b/,
  tuple: /\bstd::(make_)?tuple\b/,
  ...Object.fromEntries(CONTAINERS.map((name) => [name, new RegExp(`\\bstd::${name}\\b`)])),
};

const INCLUDES_BENCHMARK = /^[ \t]*#[ \t]*include[ \t]*[<"]benchmark\/benchmark\.h/m;
const USES_BENCHMARK = /\bbenchmark::State\b|\bBENCHMARK\w*\s*\(/;
const PREPROCESSOR_DIRECTIVE = /^[ \t]*#/m;

/**
 * The headers to put in front of sources that count on Google Benchmark being there already, as Quick Bench's do.
 * Only a fragment with no directive at all gets standard headers too. Any other code must include what it uses.
 */
export function suppliedHeaders(sources: readonly string[]): string[] {
  if (sources.some((source) => INCLUDES_BENCHMARK.test(source))) return [];
  const code = sources.map(codeOnly).join("\n");
  if (!USES_BENCHMARK.test(code)) return [];
  if (PREPROCESSOR_DIRECTIVE.test(code)) return [BENCHMARK_HEADER];
  const used = Object.entries(STANDARD_HEADERS).filter(([, usage]) => usage.test(code));
  return [BENCHMARK_HEADER, ...used.map(([header]) => header)];
}
