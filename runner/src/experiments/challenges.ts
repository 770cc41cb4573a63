// Loads the challenges from their folders in examples/challenges.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ChallengeFile, type ChallengeSpec } from "../protocol/challenges";
import { messageOf } from "../protocol/failure";
import { LANGUAGE_IDS, type LanguageId, LANGUAGES } from "../protocol/languages";
import { toolchainFor } from "../toolchains/pinned";
import { foldersWithFile, readTextFile, readYamlFile } from "./authoring";

const SPEC_FILE = "challenge.yaml";

/** A challenge's source files. The trial is the code that calls an attempt, and checks its answers. */
type Role = "original" | "solution" | "wrong" | "trial";

/** The languages that a challenge can be written in, each with its files' names and its flags. */
const CHALLENGE_LANGUAGES = LANGUAGE_IDS.flatMap((language) => {
  const { challenge } = LANGUAGES[language];
  return challenge ? [{ language, ...challenge }] : [];
});

export interface Challenge extends ChallengeSpec, Record<Role, string> {
  name: string;
  language: LanguageId;
  toolchain: string;
}

function loadChallenge(folder: string, name: string): Challenge {
  const spec = readYamlFile(ChallengeFile, join(folder, SPEC_FILE));
  const found = CHALLENGE_LANGUAGES.find(({ files }) => existsSync(join(folder, files.original)));
  if (!found) {
    const originals = CHALLENGE_LANGUAGES.map(({ files }) => `an ${files.original}`).join(" or ");
    throw spec.errorAt([], `a challenge needs ${originals} beside this file`);
  }
  const { language } = found;
  const source = (role: Role): string => {
    const file = found.files[role];
    if (!existsSync(join(folder, file))) throw spec.errorAt([], `there is no file ${file}`);
    return readTextFile(join(folder, file));
  };
  let toolchain: string;
  try {
    toolchain = toolchainFor(language, spec.value.toolchain).id;
  } catch (error) {
    throw spec.errorAt(["toolchain"], messageOf(error));
  }
  const flags = `${found.flags} ${spec.value.flags}`.trim();
  const sources = {
    original: source("original"),
    solution: source("solution"),
    wrong: source("wrong"),
    trial: source("trial"),
  };
  return { ...spec.value, ...sources, name, language, toolchain, flags };
}

export function loadChallenges(examples: string): Challenge[] {
  const folder = join(examples, "challenges");
  return foldersWithFile(folder, SPEC_FILE).map((name) => loadChallenge(join(folder, name), name));
}
