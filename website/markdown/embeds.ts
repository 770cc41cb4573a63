import { join } from "node:path";
import { buildsOf, type Experiment, experimentNames, loadExperiment } from "../../runner/src/experiments/load";
import { inlineHtml } from "../../runner/src/experiments/questions";
import { readRecording, stalenessOf } from "../../runner/src/experiments/recording";
import { messageOf } from "../../runner/src/protocol/failure";
import { isData, kindOf, LANGUAGE_IDS, type LanguageId, LANGUAGES } from "../../runner/src/protocol/languages";
import { digest, toolchainFor, TOOLCHAINS } from "../../runner/src/toolchains/pinned";
import type { ExperimentData, EditionData } from "../src/snippet/experimentData";
import { type Attributes, Mistake, readAttributes } from "./attributes";
import { highlight } from "./highlight";

export function toolchainsOf(language: LanguageId): EditionData["toolchains"] {
  const toolchains = TOOLCHAINS.filter((each) => each.language === language);
  return toolchains.map(({ id, version, defaultFlags }) => ({ id, version, flags: defaultFlags.join(" ") }));
}

export function findExperiment(examples: string, name: string): Experiment {
  const names = experimentNames(examples);
  if (!names.includes(name)) throw new Mistake(`there is no experiment "${name}". There are: ${names.join(", ")}.`);
  return loadExperiment(join(examples, name));
}

export function embedExperiment(examples: string, attributes: Attributes): ExperimentData {
  const { name, language } = readAttributes(attributes, ["name"], ["language"]);
  const experiment = findExperiment(examples, name);
  const recording = readRecording(experiment);
  const editions = experiment.editions.map((edition): EditionData => {
    const recordings = edition.toolchains.flatMap((toolchain) => {
      const run = recording?.runs[toolchain.id];
      if (!recording || !run) return [];
      const { date, asm, bench, others } = run;
      const outdated = stalenessOf(run, experiment, edition, toolchain);
      return [[toolchain.id, { date, asm, bench, others, place: recording.place, outdated }] as const];
    });
    return {
      ...edition,
      others: buildsOf(edition, edition.toolchains[0]).slice(1),
      files: edition.files.map((file) => ({
        ...file,
        html: file.shown && !isData(file.name) ? highlight(file.content, edition.language, edition.diff) : "",
      })),
      toolchain: edition.toolchains[0].id,
      toolchains: toolchainsOf(edition.language),
      claims: edition.claims.map((claim) => ({ ...claim, says: inlineHtml(claim.says) })),
      notes: edition.notes.map((note) => ({ ...note, says: inlineHtml(note.says) })),
      recordings: Object.fromEntries(recordings),
    };
  });
  const opening = editions.find((edition) => edition.language === (language ?? edition.language));
  if (!opening) throw new Mistake(`the experiment "${name}" has no ${language} section.`);
  const { title, kind, axes, needs } = experiment;
  return {
    key: name,
    title,
    kind,
    axes,
    needs,
    editions: editions as ExperimentData["editions"],
    language: opening.language,
  };
}

export function embedSnippet(
  lesson: string,
  fenceLanguage: string,
  code: string,
  attributes: Attributes,
): ExperimentData {
  const language = LANGUAGE_IDS.find((id) => id === fenceLanguage);
  if (!language) throw new Mistake(`a runnable block is ${LANGUAGE_IDS.join(" or ")}, not "${fenceLanguage}".`);
  const given = readAttributes(attributes, [], ["runnable", "id", "title", "toolchain", "flags"]);
  let toolchain: string;
  try {
    toolchain = toolchainFor(language, given.toolchain).id;
  } catch (error) {
    throw new Mistake(messageOf(error));
  }
  const content = `${code}\n`;
  const file = { name: LANGUAGES[language].snippetFile, content, shown: true, editable: true };
  return {
    key: `${lesson}#${given.id ?? digest(code).slice(0, 12)}`,
    title: given.title ?? "Try it",
    kind: kindOf(code),
    axes: { logX: false },
    language,
    editions: [
      {
        language,
        files: [{ ...file, html: highlight(content, language, []) }],
        toolchain,
        toolchains: toolchainsOf(language),
        flags: given.flags ?? "",
        diff: [],
        claims: [],
        notes: [],
        recordings: {},
      },
    ],
  };
}
