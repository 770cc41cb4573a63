// The headers that a snippet gets without including them, here and in Compiler Explorer.
import { codeOnly } from "./codeOnly";

const BENCHMARK_HEADER = "benchmark/benchmark.h";

/** What the examples in Google Benchmark's guide, and their like, use without including it. */
const TAKEN_FOR_GRANTED: Record<string, RegExp> = {
  algorithm: /\bstd::(sort|find|copy|fill|shuffle|lower_bound|m(in|ax)_element)\b/,
  chrono: /\bstd::chrono\b/,
  cstring: /\b(mem(cpy|set|move|cmp)|str(len|cmp|cpy))\s*\(/,
  iostream: /\bstd::(cout|cerr)\b/,
  numeric: /\bstd::(iota|accumulate)\b/,
  random: /\bstd::(mt19937|random_device|uniform_)/,
  thread: /\bstd::(this_thread|j?thread)\b/,
  tuple: /\bstd::(make_)?tuple\b/,
  ...Object.fromEntries(
    "array deque list map set string unordered_map unordered_set vector"
      .split(" ")
      .map((name) => [name, new RegExp(`\\bstd::${name}\\b`)]),
  ),
};

/**
 * The headers to put in front of sources that count on Google Benchmark being there already, as Quick Bench's do.
 * Only a fragment with no directive at all gets standard ones too: anything else is held to its own list.
 */
export function suppliedHeaders(sources: readonly string[]): string[] {
  const includes = /^[ \t]*#[ \t]*include[ \t]*[<"]benchmark\/benchmark\.h/m;
  const code = sources.map(codeOnly).join("\n");
  if (sources.some((source) => includes.test(source)) || !/\bbenchmark::State\b|\bBENCHMARK\w*\s*\(/.test(code))
    return [];
  const standard = /^[ \t]*#/m.test(code) ? [] : Object.entries(TAKEN_FOR_GRANTED).filter(([, use]) => use.test(code));
  return [BENCHMARK_HEADER, ...standard.map(([header]) => header)];
}
