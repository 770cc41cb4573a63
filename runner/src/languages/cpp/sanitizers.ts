import { Failure } from "../../protocol/failure";
import { type SanitizerId, SANITIZERS } from "../../protocol/sanitizers";
import type { Build, Sanitizing } from "../language";
import { COMPILER } from "./compiler";
import { parseSanitizerReport } from "./sanitizerReport";

/** What a sanitizer says when the kernel has put something where its shadow memory must go. */
const CANNOT_START = /unexpected memory mapping|incompatible memory layout|Shadow memory range interleaves|personality/;

/** The build with the sanitizer's flags. */
export function instrumented(build: Build): Build {
  const { sanitizer, toolchain, flags } = build;
  if (!sanitizer) return build;
  if (toolchain.family === "clang" && !Object.keys(toolchain.packages).some((name) => name.startsWith("compiler-rt"))) {
    throw new Failure("rejected", `${toolchain.id} comes without sanitizers. Choose gcc, or a newer clang.`);
  }
  if (sanitizer === "thread" && build.libraries.includes("tbb")) {
    throw new Failure(
      "rejected",
      "ThreadSanitizer cannot see how the threads of TBB and std::execution wait for each other, so it would report " +
        "races in correct code. To check a loop for races, write it with `#pragma omp parallel for` or std::thread.",
    );
  }
  const own = [`-fsanitize=${sanitizer}`, "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"];
  // With these checks, gcc cannot compare a function's address with null at compile time, as Abseil does.
  if (sanitizer === "undefined" && toolchain.family === "gcc" && build.libraries.includes("abseil")) {
    own.push("-fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute");
  }
  return { ...build, flags: [...flags, ...own] };
}

export function sanitizing({ files, toolchain, libraries }: Build, sanitizer: SanitizerId): Sanitizing {
  const { title } = SANITIZERS[sanitizer];
  const shared = [
    "halt_on_error=1",
    // gcc's library reads line tables by itself.
    ...(toolchain.family === "clang"
      ? ["allow_addr2line=1", `external_symbolizer_path=${COMPILER}/x86_64-conda-linux-gnu/bin/addr2line`]
      : []),
  ].join(":");
  const usesArcher = sanitizer === "thread" && libraries.includes("openmp");
  return {
    title,
    environment: {
      // For the supervisor. With as many random bits as Ubuntu gives them, addresses fall where a sanitizer keeps its own
      // memory. Only the newer sanitizers notice that, and start again without them.
      FIXED_ADDRESSES: "1",
      // Looking for leaks needs ptrace, which the sandbox refuses.
      ASAN_OPTIONS: `${shared}:detect_leaks=0:print_legend=0`,
      UBSAN_OPTIONS: `${shared}:print_stacktrace=1`,
      TSAN_OPTIONS: `${shared}:atexit_sleep_ms=0:ignore_noninstrumented_modules=${Number(usesArcher)}`,
      // conda-forge gives Archer this name so that it is loaded only on request.
      ...(usesArcher && { OMP_TOOL_LIBRARIES: "/opt/openmp/lib/libarcher.so.bak" }),
    },
    finding(output) {
      const found = parseSanitizerReport(
        output,
        files.map(({ name }) => name),
      );
      if (found) {
        const { what, diagnostics } = found;
        const [first] = diagnostics;
        const place = first ? ` at line ${first.line}${files.length > 1 ? ` of ${first.file}` : ""}` : "";
        const message = `${title} stopped the program${place}: ${what}.`;
        return new Failure("crashed", message, { cause: "sanitizer", diagnostics, output });
      }
      if (!output.includes("Sanitizer") || !CANNOT_START.test(output)) return undefined;
      const remedy =
        "If the runner is in a container, its seccomp profile must allow personality, as docker/seccomp.json does. " +
        "Or, on the runner's machine, run: sysctl vm.mmap_rnd_bits=28";
      return new Failure("unavailable", `${title} cannot start with this kernel's address randomisation. ${remedy}`, {
        output,
      });
    },
  };
}
