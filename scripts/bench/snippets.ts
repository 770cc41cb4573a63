// The code that the benchmarks measure: the files in workloads/, and a lesson's experiment.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadExperiment } from "../../runner/src/experiments/load";
import type { JobCode, SnippetRequest } from "../../runner/src/protocol/jobs";
import type { LanguageId } from "../../runner/src/protocol/languages";
import { root } from "../steps";

/** The languages that have workloads. A new language of the course need not have any. */
export type WorkloadLanguage = "cpp" | "java";

export type WorkloadRequest = SnippetRequest & { language: WorkloadLanguage };

export function workloadFile(name: string): string {
  return readFileSync(join(root, "scripts", "bench", "workloads", name), "utf8");
}

/** Takes `@Benchmark` off one method of a Java workload, so that JMH leaves it out. */
export function withoutMethod(source: string, method: string): string {
  return source.replace(new RegExp(`@Benchmark(?=\\s+public void ${method})`), "");
}

/** Adds a declaration that no earlier request had, so that no cached build can answer. */
export function withNewEdit({ source, ...request }: WorkloadRequest): WorkloadRequest {
  const value = Math.floor(Math.random() * 1e9);
  const declarations = { cpp: `int edit() { return ${value}; }`, java: `class Edit { int x = ${value}; }` };
  return { ...request, source: `${source}\n${declarations[request.language]}\n` };
}

/** The code of the lesson on inlining. With `edit`, it has a comment that no other learner's has. */
export function lessonCode(language: LanguageId, edit?: number): JobCode {
  const { editions } = loadExperiment(join(root, "examples", "inlining"));
  const edition = editions.find((candidate) => candidate.language === language);
  if (!edition) throw new Error(`The experiment has no ${language}.`);
  const comment = edit === undefined ? "" : `\n// ${edit} ${Date.now()}\n`;
  return {
    files: edition.files.map(({ name, content }) => ({ name, content: content + comment })),
    libraries: [],
    builds: [{ flags: edition.flags }],
  };
}
