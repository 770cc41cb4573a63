import { cpus } from "node:os";
import { codeOnly } from "../../protocol/codeOnly";
import type { SourceFile } from "../../protocol/jobs";
import { LANGUAGES } from "../../protocol/languages";
import type { Diagnostic } from "../../protocol/results";
import { suppliedHeaders } from "../../protocol/suppliedHeaders";
import { digest, type Toolchain } from "../../toolchains/pinned";
import { compileError } from "../compileError";
import type { Build, JobContext } from "../language";
import { harnessSources, inSandbox } from "../sources";
import { LimitScope } from "../limitScope";
import { parseDiagnostics } from "./diagnostics";
import { leadingHeaders } from "./headers";
import { locateLibraries } from "./libraries";

export const LIBRARIES = "/opt/benchmark";
export const COMPILER = "/opt/compiler";
const OWN_HEADERS = "/opt/hotpath";
/** Older clangs look for the C library on the host unless they are told. */
const SYSROOT = `--sysroot=${COMPILER}/x86_64-conda-linux-gnu/sysroot`;

/** clang reads top-level `asm` in the syntax that it writes, unless a directive before it says otherwise. */
const ATT_HEADER = "/opt/listing/att.h";
const ATT_DIRECTIVE = '__asm__(".att_syntax");\n';

/** A program is never compiled for Intel syntax, as pasted inline assembly is nearly always in AT&T's. */
export type Product = "intel" | "att" | "object";

export function compilerMounts({ home }: JobContext, toolchain: Toolchain): Record<string, string> {
  return { [COMPILER]: home.prefix(toolchain), [LIBRARIES]: home.prefix(toolchain.libraries) };
}

/** The same, with the libraries that the build uses. */
export function buildMounts(context: JobContext, build: Build): Record<string, string> {
  const mounts = { ...compilerMounts(context, build.toolchain), ...locateLibraries(context.home, build).mounts };
  if (build.benchmarkHeader) mounts[`${LIBRARIES}/include/benchmark/benchmark.h`] = build.benchmarkHeader;
  return mounts;
}

/** The driver with the flags that every step of a build shares. */
export function driver(toolchain: Toolchain, flags: string[]): string[] {
  const own =
    toolchain.family === "clang"
      ? ["-Qunused-arguments", "-gdwarf-4", "-gline-tables-only", "-fdebug-info-for-profiling", SYSROOT]
      : ["-gdwarf-4", "-g1", "-ftabstop=1"];
  const shared = ["-pthread", "-ffunction-sections", "-isystem", `${LIBRARIES}/include`, "-isystem", OWN_HEADERS];
  return [`${COMPILER}/${toolchain.driver}`, ...flags.filter((flag) => !/^-g\d?$/.test(flag)), ...own, ...shared];
}

/** What a product depends on, besides the source. The CPU counts because of `-march=native`. */
export function settingsOf({ home }: JobContext, build: Build, product: Product): { command: string[]; key: unknown } {
  const { toolchain, flags } = build;
  const { compile, fingerprint } = locateLibraries(home, build);
  const command = [
    ...driver(toolchain, flags),
    ...compile,
    ...(product === "intel" && toolchain.family === "gcc" ? ["-masm=intel"] : []),
  ];
  const pins = [toolchain.fingerprint, toolchain.libraries.fingerprint, fingerprint];
  return { command, key: [command, pins, CPU, ownHeaders()] };
}
const CPU = cpus()[0]?.model;

const ownHeaders = (): Record<string, string> => inSandbox(harnessSources("program"), OWN_HEADERS);

/** The files that are compiled, each by itself. */
function unitsOf({ files }: Build): SourceFile[] {
  return files.filter(({ name }, at) => at === 0 || LANGUAGES.cpp.source.test(name));
}

/** The header that goes in front of a snippet, and how to precompile it. */
class Prelude {
  readonly text: string;
  readonly key: unknown;
  private readonly command: string[];
  /** What the snippet needs of it even when it is not precompiled. */
  private readonly needed: string[];

  constructor(
    context: JobContext,
    private readonly build: Build,
    unit: SourceFile,
    product: Product,
    mostHeaders = Infinity,
  ) {
    const units = unitsOf(build);
    const seen = build.files.filter((file) => file === unit || !units.includes(file));
    this.needed = suppliedHeaders(seen.map(({ content }) => content));
    const headers = [...this.needed, ...leadingHeaders(unit.content).slice(0, mostHeaders)];
    this.text = headers.map((header) => `#include <${header}>\n`).join("");
    const { command, key } = settingsOf(context, build, product);
    this.command = command;
    this.key = ["precompiled header", this.text, key];
  }

  offer(context: JobContext): void {
    if (this.text !== "") context.whenIdle(digest(this.key), (idle) => this.precompile(idle));
  }

  /** No file of the learner's is in this sandbox, so one learner's header is safe for another. */
  private precompile(context: JobContext): Promise<string> {
    const { toolchain } = this.build;
    const stable = toolchain.family === "clang" ? ["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"] : [];
    return context.artifacts.obtain(this.key, async () => {
      const files = await new LimitScope(context, "compile").runOwn("a precompiled header", {
        commands: [
          [...this.command, ...stable, "-x", "c++-header", "-c", "/prelude/prelude.h", "-o", "/tmp/out/prelude.h.gch"],
        ],
        mounts: buildMounts(context, this.build),
        files: { ...ownHeaders(), "/prelude/prelude.h": this.text },
      });
      return files.set("prelude.h", Buffer.from(this.text));
    });
  }

  flags(precompiled: boolean): string[] {
    if (!precompiled) return this.needed.flatMap((header) => ["-include", header]);
    return this.build.toolchain.family === "clang"
      ? ["-include-pch", "/prelude/prelude.h.gch"]
      : ["-Winvalid-pch", "-include", "/prelude/prelude.h"];
  }
}

export function offerPreludes(context: JobContext, build: Build): void {
  for (const unit of unitsOf(build)) {
    for (const product of ["object", "intel"] as const) new Prelude(context, build, unit, product).offer(context);
  }
}

/** The flags that a precompiled header does not depend on. */
function stepFlags({ toolchain }: Build, product: Product, remarks: boolean): string[] {
  if (product === "object") return ["-c"];
  if (toolchain.family === "gcc")
    return ["-S", "-dA", ...(remarks ? ["-fopt-info-inline-vec-optimized-missed=/tmp/out/remarks"] : [])];
  const record = [
    "-foptimization-record-file=/tmp/out/remarks",
    "-foptimization-record-passes=^(inline|loop-vectorize)$",
  ];
  // With -masm, clang would read inline assembly as Intel's too.
  const intel = ["-mllvm", "--x86-asm-syntax=intel", "-include", ATT_HEADER];
  return ["-S", ...(product === "intel" ? intel : []), ...(remarks ? record : [])];
}

/** Compiles each source to assembly or to an object, with its precompiled headers, or failing that its first. */
export async function compileUnits(
  context: JobContext,
  scope: LimitScope,
  build: Build,
  product: Product,
  withRemarks = false,
): Promise<{ made: Buffer[]; remarks: string; diagnostics: Diagnostic[] }> {
  const sources = build.files.map(({ name, content }) => ({
    name,
    content: content + (/\bBENCHMARK_MAIN\(\)$/.test(codeOnly(content).trimEnd()) ? "\n;" : ""),
  }));
  const made: Buffer[] = [];
  let remarks = "";
  for (const unit of unitsOf(build)) {
    const prelude = new Prelude(context, build, unit, product);
    const whole = await context.artifacts.find(prelude.key);
    const precompiled = whole ?? (await context.artifacts.find(new Prelude(context, build, unit, product, 1).key));
    const step = [...stepFlags(build, product, withRemarks), "-x", "c++", `/src/${unit.name}`, "-o", "/tmp/out/made"];
    const files = await scope.run({
      commands: [
        [...settingsOf(context, build, product).command, ...prelude.flags(precompiled !== undefined), ...step],
      ],
      mounts: { ...buildMounts(context, build), ...(precompiled && { "/prelude": precompiled }) },
      files: { ...ownHeaders(), ...inSandbox(sources), [ATT_HEADER]: ATT_DIRECTIVE },
    });
    const file = files?.get("made");
    if (!file) throw compileError(build, diagnosticsOf(scope, build), scope.output.text);
    // Whoever is reading a listing is likely to run the code next.
    if (!whole && product !== "object") new Prelude(context, build, unit, "object").offer(context);
    if (!whole) prelude.offer(context);
    made.push(file);
    remarks += files?.get("remarks")?.toString() ?? "";
  }
  return { made, remarks, diagnostics: diagnosticsOf(scope, build) };
}

export function diagnosticsOf(scope: LimitScope, { files }: Build): Diagnostic[] {
  return parseDiagnostics(
    scope.output.text,
    files.map(({ name }) => name),
  );
}
