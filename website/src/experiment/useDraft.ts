import type { SourceFile } from "@runner/protocol/jobs";
import { EXPLORER_PREFIX } from "@runner/protocol/languages";
import { isObject, useStored } from "../storage/stored";
import type { EmbeddedEdition } from "./embed";

export interface Build {
  toolchain: string;
  flags: string;
}

/** Everything that a result depends on. */
export interface Inputs extends Build {
  files: SourceFile[];
  /** Further builds of the same files, to take turns with. */
  others: Build[];
}

/** Only what the learner has changed, so that the rest follows the lesson when that is updated. */
interface Draft {
  files: Record<string, string>;
  toolchain?: string | undefined;
  flags?: string | undefined;
  others?: Build[] | undefined;
}

export function isBuild(value: unknown): value is Build {
  return isObject(value) && typeof value.toolchain === "string" && typeof value.flags === "string";
}

function isDraft(value: unknown): value is Draft {
  if (!isObject(value) || !isObject(value.files)) return false;
  const { files, toolchain = "", flags = "", others = [] } = value;
  const texts = [...Object.values(files), toolchain, flags];
  return texts.every((each) => typeof each === "string") && Array.isArray(others) && others.every(isBuild);
}

export const isExplorers = (toolchain: string): boolean => toolchain.startsWith(EXPLORER_PREFIX);

export function isOffered(toolchain: string, { toolchains }: Pick<EmbeddedEdition, "toolchains">): boolean {
  return isExplorers(toolchain) || toolchains.some(({ id }) => id === toolchain);
}

export function lessonInputs({ files, toolchain, flags, others = [] }: EmbeddedEdition): Inputs {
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

export interface Drafting {
  inputs: Inputs;
  edited: boolean;
  edit(file: string, content: string): void;
  choose(settings: Pick<Draft, "toolchain" | "flags" | "others">): void;
  /** Goes back to an earlier version. What it replaces is set aside, as by a reset. */
  restore(inputs: Inputs): void;
  reset(): void;
  /** Present after a reset, until it is undone. It swaps, so whatever was typed since is not lost either. */
  undoReset: (() => void) | undefined;
}

export function useDraft(key: string, edition: EmbeddedEdition): Drafting {
  const [stored, store] = useStored(`draft:${key}`, isDraft);
  const [setAside, storeAside] = useStored(`reset:${key}`, isDraft);
  const draft = stored ?? { files: {} };

  const save = ({ files, toolchain, flags, others }: Draft): void => {
    const original = (name: string): string | undefined => edition.files.find((file) => file.name === name)?.content;
    const changes: Draft = {
      files: Object.fromEntries(Object.entries(files).filter(([name, content]) => content !== original(name))),
      toolchain: toolchain === edition.toolchain ? undefined : toolchain,
      flags: flags === edition.flags ? undefined : flags,
      others: JSON.stringify(others) === JSON.stringify(edition.others ?? []) ? undefined : others,
    };
    const unchanged =
      Object.keys(changes.files).length === 0 && (changes.toolchain ?? changes.flags ?? changes.others) === undefined;
    store(unchanged ? undefined : changes);
  };

  // Replacing only a choice of compiler or flags must not cost the code that was set aside earlier.
  const putAside = (): void => void ((!setAside || Object.keys(draft.files).length > 0) && storeAside(stored));

  return {
    inputs: {
      files: edition.files.map(({ name, content }) => ({ name, content: draft.files[name] ?? content })),
      toolchain: draft.toolchain && isOffered(draft.toolchain, edition) ? draft.toolchain : edition.toolchain,
      flags: draft.flags ?? edition.flags,
      others: draft.others ?? edition.others ?? [],
    },
    edited: stored !== undefined,
    edit: (file, content) => save({ ...draft, files: { ...draft.files, [file]: content } }),
    choose: (settings) => save({ ...draft, ...settings }),
    restore: ({ files, ...settings }) => {
      putAside();
      save({ ...settings, files: Object.fromEntries(files.map(({ name, content }) => [name, content])) });
    },
    reset: () => {
      putAside();
      store(undefined);
    },
    undoReset:
      setAside &&
      (() => {
        storeAside(stored);
        store(setAside);
      }),
  };
}
