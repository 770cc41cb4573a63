import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { codeOnly } from "../../protocol/codeOnly";
import type { SourceFile } from "../../protocol/jobs";
import type { Diagnostic } from "../../protocol/results";
import { compileError } from "../compileError";
import { type Build, FOR_TAIL, type JobContext } from "../language";
import { inSandbox } from "../sources";
import { LimitScope } from "../limitScope";
import { type Jars, locateJars } from "./jars";
import { type Jvm, prepareJvm } from "./jvm";

const BuildReport = z.object({
  compiled: z.boolean(),
  diagnostics: z.array(z.object({ file: z.string(), offset: z.int(), error: z.boolean(), message: z.string() })),
  benchmarks: z.array(
    z.object({
      method: z.string(),
      args: z.string(),
      threads: z.int(),
      operations: z.int(),
      singleShot: z.boolean(),
      batchSize: z.int(),
      iterationNs: z.number(),
      jvmArguments: z.array(z.string()),
    }),
  ),
});
type BuildReport = z.infer<typeof BuildReport>;

export interface Built {
  jvm: Jvm;
  libraries: Jars;
  folder: string;
  diagnostics: Diagnostic[];
  benchmarks: BuildReport["benchmarks"];
  /** As javap prints it. */
  bytecode: string;
}

/** JMH refuses the default package. This goes on the first line, so that line numbers stay the learner's. */
export const SUPPLIED_PACKAGE = "snippet";

/** The Vector API is still incubating, so a JVM has it only on request, and then loses some of its class archive. */
export function modulesFor(files: Build["files"]): string[] {
  const used = files.some(({ content }) => /\bjdk\s*\.\s*incubator\s*\.\s*vector\b/.test(codeOnly(content)));
  return used ? ["--add-modules=jdk.incubator.vector"] : [];
}

function packagePrefix({ content }: SourceFile): string {
  return /^\s*package\s/.test(codeOnly(content)) ? "" : `package ${SUPPLIED_PACKAGE}; `;
}

function diagnosticsOf(report: BuildReport, files: Build["files"]): Diagnostic[] {
  const relevant = report.diagnostics.filter(({ message }) => !message.startsWith("using incubating module"));
  return relevant.map(({ file, offset, error, message }) => {
    const source = files.find(({ name }) => name === file);
    const before = source?.content.slice(0, Math.max(0, offset - packagePrefix(source).length)).split("\n") ?? [""];
    return {
      file: (source ?? files[0]).name,
      line: before.length,
      column: (before.at(-1)?.length ?? 0) + 1,
      severity: error ? "error" : "warning",
      message,
    };
  });
}

export async function buildSnippet(context: JobContext, build: Build): Promise<Built> {
  const { files, toolchain } = build;
  const jvm = await prepareJvm(context, toolchain);
  const libraries = locateJars(context.home, build.libraries);
  const environment = build.forTail ? FOR_TAIL : {};
  const folder = await context.artifacts.obtain([files, environment, jvm.key, ...libraries.jars], async () => {
    const scope = new LimitScope(context, "compile");
    const sources = inSandbox(files.map((file) => ({ ...file, content: packagePrefix(file) + file.content })));
    const made = await scope.run({
      commands: [[...jvm.build(libraries.jars), ...modulesFor(files), ...Object.keys(sources)]],
      mounts: { ...jvm.mounts, ...libraries.mounts },
      files: sources,
      environment,
    });
    const text = made?.get("build.json")?.toString();
    const report = text === undefined ? undefined : BuildReport.parse(JSON.parse(text));
    if (!made || !report?.compiled)
      throw compileError(build, report ? diagnosticsOf(report, files) : [], scope.output.text);
    return made;
  });
  const report = BuildReport.parse(JSON.parse(await readFile(join(folder, "build.json"), "utf8")));
  const bytecode = await readFile(join(folder, "bytecode.txt"), "utf8");
  return { jvm, libraries, folder, bytecode, diagnostics: diagnosticsOf(report, files), benchmarks: report.benchmarks };
}
