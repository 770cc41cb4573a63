// The flags and the environment for building and running with a sanitizer.
import { Failure } from "../../protocol/failure";
import { type SanitizerId, SANITIZERS } from "../../protocol/sanitizers";
import type { Build, Sanitizing } from "../language";
import { namesOf } from "../sources";
import { COMPILER_DIR, TARGET } from "./command";
import { parseSanitizerReport } from "./sanitizerReport";

/** What a sanitizer says when the kernel has put something where its shadow memory must go. */
const CANNOT_START = /unexpected memory mapping|incompatible memory layout|Shadow memory range interleaves|personality/;

/** Throws a `Failure` if the sanitizer cannot work on this build. */
function checkSupported({ toolchain, libraries }: Build, sanitizer: SanitizerId): void {
  const hasClangRuntime = Object.keys(toolchain.packages).some((name) => name.startsWith("compiler-rt"));
  if (toolchain.family === "clang" && !hasClangRuntime) {
    throw new Failure("rejected", `${toolchain.id} comes without sanitizers. Choose gcc, or a newer clang.`);
  }
  if (sanitizer === "thread" && libraries.includes("tbb")) {
    throw new Failure(
      "rejected",
      "ThreadSanitizer cannot see how the threads of TBB and std::execution wait for each other, so it would report " +
        "races in correct code. To check a loop for races, write it with `#pragma omp parallel for` or std::thread.",
    );
  }
}

/** A build with no sanitizer is returned as it is. */
export function withSanitizerFlags(build: Build): Build {
  const { sanitizer, toolchain, libraries } = build;
  if (!sanitizer) return build;
  checkSupported(build, sanitizer);
  const flags = [...build.flags, `-fsanitize=${sanitizer}`, "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"];
  // With these checks, gcc cannot compare a function's address with null at compile time, as Abseil does.
  if (sanitizer === "undefined" && toolchain.family === "gcc" && libraries.includes("abseil")) {
    flags.push("-fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute");
  }
  return { ...build, flags };
}

function environmentFor({ toolchain, libraries }: Build, sanitizer: SanitizerId): Record<string, string> {
  let common = "halt_on_error=1";
  // gcc's runtime reads line tables by itself.
  if (toolchain.family === "clang") {
    common += `:allow_addr2line=1:external_symbolizer_path=${COMPILER_DIR}/${TARGET}/bin/addr2line`;
  }
  const usesArcher = sanitizer === "thread" && libraries.includes("openmp");
  const environment: Record<string, string> = {
    // For the supervisor. With as many random bits as Ubuntu gives them, addresses fall where a sanitizer keeps its own
    // memory. Only the newer sanitizers notice that, and start again without them.
    FIXED_ADDRESSES: "1",
    // Looking for leaks needs ptrace, which the sandbox refuses.
    ASAN_OPTIONS: `${common}:detect_leaks=0:print_legend=0`,
    UBSAN_OPTIONS: `${common}:print_stacktrace=1`,
    TSAN_OPTIONS: `${common}:atexit_sleep_ms=0:ignore_noninstrumented_modules=${usesArcher ? 1 : 0}`,
  };
  // conda-forge gives Archer this name so that it is loaded only on request.
  if (usesArcher) environment.OMP_TOOL_LIBRARIES = "/opt/openmp/lib/libarcher.so.bak";
  return environment;
}

/** What the sanitizer found, or why it could not start. Undefined if the output has neither. */
function failureIn(output: string, title: string, files: Build["files"]): Failure | undefined {
  const report = parseSanitizerReport(output, namesOf(files));
  if (report) {
    const { what, diagnostics } = report;
    const [first] = diagnostics;
    let where = "";
    if (first) where = files.length > 1 ? ` at line ${first.line} of ${first.file}` : ` at line ${first.line}`;
    const message = `${title} stopped the program${where}: ${what}.`;
    return new Failure("crashed", message, { cause: "sanitizer", diagnostics, output });
  }
  if (!output.includes("Sanitizer") || !CANNOT_START.test(output)) return undefined;
  const message =
    `${title} cannot start with this kernel's address randomisation. ` +
    "If the runner is in a container, its seccomp profile must allow personality, as docker/seccomp.json does. " +
    "Or, on the runner's machine, run: sysctl vm.mmap_rnd_bits=28";
  return new Failure("unavailable", message, { output });
}

export function sanitizingOf(build: Build, sanitizer: SanitizerId): Sanitizing {
  const { title } = SANITIZERS[sanitizer];
  return {
    title,
    environment: environmentFor(build, sanitizer),
    findFailure: (output) => failureIn(output, title, build.files),
  };
}
