// The code, compilers and flags of one workbench: the lesson's, with the learner's edits on top.
import type { SourceFile } from "@runner/protocol/jobs";
import { EXPLORER_PREFIX } from "@runner/protocol/languages";
import { changeStored, readStored, useStored, useStoredView } from "../storage/stored";
import {
  restoreEarlierEdit,
  type Build,
  type Draft,
  type EarlierEdit,
  earlierEdits,
  isDraft,
  replaceDraft,
} from "./drafts";
import type { EditionData } from "./experimentData";

/** Everything that a result depends on. */
export interface Inputs extends Build {
  files: SourceFile[];
  /** Further builds of the same files, to take turns with. */
  others: Build[];
}

export const isExplorerToolchain = (toolchain: string): boolean => toolchain.startsWith(EXPLORER_PREFIX);

export function isOffered(toolchain: string, { toolchains }: Pick<EditionData, "toolchains">): boolean {
  return isExplorerToolchain(toolchain) || toolchains.some(({ id }) => id === toolchain);
}

export function originalInputs({ files, toolchain, flags, others = [] }: EditionData): Inputs {
  return { files: files.map(({ name, content }) => ({ name, content })), toolchain, flags, others };
}

export function sameInputs(a: Inputs, b: Inputs): boolean {
  const essence = (inputs: Inputs): string =>
    JSON.stringify([
      inputs.files.map(({ content }) => content),
      [inputs, ...inputs.others].map(({ toolchain, flags }) => [toolchain, flags.trim().split(/\s+/)]),
    ]);
  return essence(a) === essence(b);
}

export interface DraftState {
  inputs: Inputs;
  /** The inputs without any edit. */
  original: Inputs;
  edited: boolean;
  edit(file: string, content: string): void;
  choose(settings: Pick<Draft, "toolchain" | "flags" | "others">): void;
  /** Puts other text in a file's place. If the file was edited, that edit is set aside. */
  replaceFile(file: string, content: string): void;
  /** Goes back to an earlier version. What it replaces is set aside, as by a reset. */
  restore(inputs: Inputs): void;
  reset(): void;
  /** The edits that have been set aside, the latest first. */
  earlier: EarlierEdit[];
  /** It swaps, so whatever was typed since is not lost either. */
  restoreEarlierEdit(name: string): void;
  discard(name: string): void;
}

/** What differs from the lesson, or undefined if nothing does. */
function changesIn({ files, toolchain, flags, others }: Draft, edition: EditionData): Draft | undefined {
  const original = (name: string): string | undefined => edition.files.find((file) => file.name === name)?.content;
  const changes: Draft = {
    files: Object.fromEntries(Object.entries(files).filter(([name, content]) => content !== original(name))),
    toolchain: toolchain === edition.toolchain ? undefined : toolchain,
    flags: flags === edition.flags ? undefined : flags,
    others: JSON.stringify(others) === JSON.stringify(edition.others ?? []) ? undefined : others,
  };
  const unchanged =
    Object.keys(changes.files).length === 0 && (changes.toolchain ?? changes.flags ?? changes.others) === undefined;
  return unchanged ? undefined : changes;
}

export function useDraft(key: string, edition: EditionData): DraftState {
  const [stored, store] = useStored(`draft:${key}`, isDraft);
  const earlier = useStoredView(() => earlierEdits(key), []);
  const draft = stored ?? { files: {} };
  // Reading a file from disk takes a moment, in which the learner may go on typing.
  const withFile = (file: string, content: string): Draft | undefined => {
    const latest = readStored(`draft:${key}`, isDraft) ?? { files: {} };
    return changesIn({ ...latest, files: { ...latest.files, [file]: content } }, edition);
  };

  return {
    inputs: {
      files: edition.files.map(({ name, content }) => ({ name, content: draft.files[name] ?? content })),
      toolchain: draft.toolchain && isOffered(draft.toolchain, edition) ? draft.toolchain : edition.toolchain,
      flags: draft.flags ?? edition.flags,
      others: draft.others ?? edition.others ?? [],
    },
    original: originalInputs(edition),
    edited: stored !== undefined,
    edit: (file, content) => store(withFile(file, content)),
    choose: (settings) => store(changesIn({ ...draft, ...settings }, edition)),
    replaceFile: (file, content) => {
      if (file in draft.files) replaceDraft(key, withFile(file, content));
      else store(withFile(file, content));
    },
    restore: ({ files, toolchain, flags, others }) => {
      const contents = Object.fromEntries(files.map(({ name, content }) => [name, content]));
      replaceDraft(key, changesIn({ files: contents, toolchain, flags, others }, edition));
    },
    reset: () => replaceDraft(key, undefined),
    earlier,
    restoreEarlierEdit: (name) => restoreEarlierEdit(key, name),
    discard: (name) => changeStored(name, undefined),
  };
}
