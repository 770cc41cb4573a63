import { languages } from "../languages";
import type { Build, Language } from "../languages/language";
import { Failure } from "../protocol/failure";
import type { JobRequest, SourceFile } from "../protocol/jobs";
import { languageOfFile, LANGUAGES } from "../protocol/languages";
import { formatBytes, type Limits } from "../protocol/limits";
import { cleanText } from "../protocol/text";
import { toolchainFor } from "../toolchains/pinned";

/** A request that has been checked and completed. */
export interface Task {
  kind: JobRequest["kind"];
  language: Language;
  builds: Build[];
  baseline: string | undefined;
}

function reject(message: string): never {
  throw new Failure("rejected", message);
}

export function sourceTooLarge(limits: Limits): Failure {
  const message = `The source is over the limit of ${formatBytes(limits.sourceBytes)}. Generate large data in code.`;
  return new Failure("rejected", message);
}

/** Checks everything that can be checked without running anything. */
export function admit(request: JobRequest, limits: Limits): Task {
  const bytes = request.files.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
  if (bytes > limits.sourceBytes) throw sourceTooLarge(limits);
  const files = request.files.map(({ name, content }): SourceFile => ({ name, content: cleanText(content) }));
  const [snippet = reject("A job needs a file."), ...companions] = files;
  const id = request.language ?? languageOfFile(snippet.name);
  if (!id) reject(`The language of ${snippet.name} is not known. Name it .cpp or .java.`);
  const { title } = LANGUAGES[id];
  const language = languages[id];

  if (new Set(files.map(({ name }) => name)).size < files.length) reject("Two files have the same name.");
  const stray = companions.find(({ name }) => !language.companionFile.test(name));
  if (stray) reject(`${stray.name} cannot join a ${title} snippet. Further files are C++ headers or Java classes.`);
  const library = request.libraries.find((name) => name !== language.library);
  if (library !== undefined) reject(`There is no library "${library}". ${title} has: ${language.library}.`);

  const builds = request.builds.map((build): Build => {
    const toolchain = toolchainFor(id, build.toolchain);
    const flags = build.flags?.split(/\s+/).filter(Boolean) ?? [];
    for (const flag of flags) {
      const advice = language.refuseFlag(flag);
      if (advice) reject(`The flag ${flag} is not allowed. ${advice}`);
    }
    return { files: [snippet, ...companions], toolchain, flags: [...toolchain.defaultFlags, ...flags] };
  });
  return { kind: request.kind, language, builds, baseline: request.baseline };
}
