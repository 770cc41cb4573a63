// The flags that a learner may give gcc and clang. None names a file, loads a plug-in or changes what is written where.
// To allow another, follow docs/extending.md. The lists are split at any white space, so a new name may have its own line.
import { allowList, anyOf } from "../allowList";

/** What may follow `-f` or `-fno-`. */
const SWITCHES = `
  associative-math auto-inc-dec branch-count-reg builtin char8_t code-hoisting concepts coroutines crossjumping
  delete-null-pointer-checks devirtualize devirtualize-speculatively elide-constructors exceptions fast-math
  finite-math-only gcse guess-branch-probability if-conversion if-conversion2 inline inline-functions
  inline-functions-called-once inline-small-functions ipa-cp ipa-cp-clone ipa-icf ipa-pta ipa-ra ipa-sra ivopts
  jump-tables loop-interchange loop-unroll-and-jam math-errno move-loop-invariants omit-frame-pointer openmp
  openmp-simd optimize-sibling-calls partial-inlining peel-loops permissive plt prefetch-loop-arrays
  reciprocal-math rename-registers reorder-blocks reorder-blocks-and-partition rounding-math rtti schedule-insns
  schedule-insns2 signed-char signed-zeros slp-vectorize split-loops split-paths stack-protector stack-protector-all
  stack-protector-strong store-merging strict-aliasing strict-overflow thread-jumps threadsafe-statics tracer
  trapping-math trapv tree-[a-z-]+ unroll-all-loops unroll-loops unsafe-math-optimizations unsigned-char
  unswitch-loops vectorize wrapv align-(functions|jumps|labels|loops)`;

/** Those that take a value, as in `-falign-loops=32`. */
const SETTINGS = `
  align-(functions|jumps|labels|loops) cf-protection constexpr-(depth|loop-limit|ops-limit|steps) fp-contract
  inline-limit template-depth vect-cost-model`;

/** What may follow `-m` or `-mno-`. */
const CPU_FEATURES = `
  adx aes avx[\\w.-]* bmi2? branches-within-32B-boundaries clflushopt clwb crc32 cx16 f16c fma gfni lzcnt movbe
  pclmul popcnt prfchw rdrnd rdseed red-zone sha s?sse[\\d.a]* vaes vpclmulqdq vzeroupper waitpkg`;

const refuseUnlisted = allowList(
  [
    "-O([0-3sgz]|fast)?",
    "-std=(c|gnu)\\+\\+\\w\\w",
    "-g[0-3]?|-pthread|-pedantic(-errors)?|-w",
    "-[DU][A-Za-z_]\\w*(=[\\w.+-]*)?",
    "-W[a-z][a-z\\d+=-]*",
    "-Wa,-mbranches-within-32B-boundaries",
    `-f(no-)?${anyOf(SWITCHES)}`,
    `-f${anyOf(SETTINGS)}=[\\w:-]+`,
    `-m(no-)?${anyOf(CPU_FEATURES)}`,
    "-mretpoline|-mindirect-branch=(keep|thunk|thunk-inline)",
    "-m(arch|tune|prefer-vector-width|fpmath)=[\\w-]+",
  ],
  "Use -O, -std=, -march=, -m features, -D, -W, or an optimisation flag such as -funroll-loops.",
);

export function refuseFlag(flag: string): string | undefined {
  if (flag.startsWith("-fsanitize")) {
    return "A sanitizer is a way to run: use the Sanitizers tab, or --sanitize address, undefined or thread.";
  }
  return refuseUnlisted(flag);
}
