import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ChallengeFile, type ChallengeSpec } from "../protocol/challenges";
import { messageOf } from "../protocol/failure";
import { LANGUAGE_IDS, type LanguageId } from "../protocol/languages";
import { decodeText } from "../protocol/text";
import { toolchainFor } from "../toolchains/pinned";
import { readYaml } from "./authoring";
import { shownPath } from "./load";

const SPEC_FILE = "challenge.yaml";

type Role = "original" | "solution" | "wrong" | "trial";

const FILES: Record<LanguageId, Record<Role, string>> = {
  cpp: { original: "original.cpp", solution: "solution.cpp", wrong: "wrong.cpp", trial: "trial.h" },
  java: { original: "Original.java", solution: "Solution.java", wrong: "Wrong.java", trial: "Trial.java" },
};

/** A JVM is stopped outside its turns and shares its core with its JIT, which would otherwise never catch up. */
const OWN_FLAGS: Record<LanguageId, string> = { cpp: "", java: "-Xbatch" };

export interface Challenge extends ChallengeSpec, Record<Role, string> {
  name: string;
  language: LanguageId;
  toolchain: string;
}

function loadChallenge(folder: string, name: string): Challenge {
  const read = (file: string): string => decodeText(readFileSync(join(folder, file)));
  const spec = readYaml(ChallengeFile, read(SPEC_FILE), shownPath(join(folder, SPEC_FILE)));
  const language = LANGUAGE_IDS.find((id) => existsSync(join(folder, FILES[id].original)));
  if (!language) throw spec.errorAt([], "a challenge needs an original.cpp or an Original.java beside this file");
  const source = (role: Role): string => {
    const file = FILES[language][role];
    if (!existsSync(join(folder, file))) throw spec.errorAt([], `there is no file ${file}`);
    return read(file);
  };
  let toolchain: string;
  try {
    toolchain = toolchainFor(language, spec.value.toolchain).id;
  } catch (error) {
    throw spec.errorAt(["toolchain"], messageOf(error));
  }
  const flags = `${OWN_FLAGS[language]} ${spec.value.flags}`.trim();
  const sources = { original: source("original"), solution: source("solution"), wrong: source("wrong") };
  return { ...spec.value, ...sources, trial: source("trial"), name, language, toolchain, flags };
}

export function loadChallenges(examples: string): Challenge[] {
  const folder = join(examples, "challenges");
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => existsSync(join(folder, name, SPEC_FILE)))
    .sort()
    .map((name) => loadChallenge(join(folder, name), name));
}
